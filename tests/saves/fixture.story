// The story of version-1.save, which was made at its menu in turn 3. It has every sort of state that a save holds.
scale rank: novice, adept
connector grade(character): rank = novice
connector purse(character): number = 10
connector motto(character): text
connector luck(character): 0..1000000 = random(0..1000000)
fact trusts(character, character)
kind imp is character

place yard
character ida "Ida"
  at = yard
  wants study
character oz "Oz"
  at = yard

goal study
  until self.grade is adept
  self.purse -= 2.5
  wait 3
  self.grade = adept
  on achieved
    "{self} is an adept."

rule poor(c: character): c.purse < 10
  "{c} counts the coins."

grammar bell in order
  "One bell"
  "Two bells"
  "Three bells"

plot main
  spawn pest: imp at yard
    name = "Nib"
    pronouns it
  ida.motto = "Año {turn}" & trusts(ida, pest)
  "{bell}."
  wait 2
  for c: character where c is not pest
    do visit(c, pest)
  wait 2
  "{bell}. {they(pest)} leaves. {ida.motto}; {ida.purse}; {oz.luck}; {random(1..1000000)}."
  end "done"

scene visit
  cast host: character
  cast guest: character
  let toll = random(1..1000)
  do knock
  interaction knock
    signal heard
    repeat 2
      * "Let {guest} in" once
      * "Pay {toll}"
  interaction answer after heard: trusts(host, guest)
    "{host} trusts {guest}."
