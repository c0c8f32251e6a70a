// Thirty-six days from the first frost to the meeting, and what the meeting decides.

define last_day: 36
define majority: 15
// Nobody offers a job that could not be done before the meeting.
define time_for(days: number): turn + days <= last_day
define days_off(n: number): min(turn + n, last_day)

plot season
  "We were twenty-eight that autumn at the end of the line, and we had flour for twenty-eight. Then you came down
    from the pass on foot, with a rifle, one cartridge and no explanation."
  "We are not hard people. We said that you could stay until the snow, thirty-six days by Old Ayen's knee, and that
    we would vote then, children too, since they eat. You would need fifteen. Somebody lent you an iron bar."
  "We put you down at the Tank, under the water tower, and watched to see what you would do."
  wait 9
  "On the tenth day the geese went over, very high, not stopping for anything we had. You had {spelled(hands)} of us."
  wait 9
  "On the nineteenth day Imre Bask divided the flour by twenty-nine, only to see, and rubbed it out. You
    had {spelled(hands)} of us."
  wait 9
  "On the twenty-eighth day the mountains were gone, and came back white. Eight days left. You had {spelled(hands)} of us."
  wait 5
  "The wind dropped on the thirty-third day. We had all been leaning on it. Three days, Old Ayen said."
  wait until turn > last_day
  do meeting

scene meeting
  "The snow began at noon, and we came in from all four camps to the engine shed, which has never had an engine in
    it overnight. We vote with track spikes, into two buckets, so that everyone can hear what everyone thinks."
  if you believes relief is cancelled
    do last_word
  pick friend: settler best attitude(friend, you)
  pick foe: settler best -attitude(foe, you)
  if likes(friend, you)
    friend "{speech_for}"
  else
    "We asked who would speak for you, and listened to the stove."
  if !likes(foe, you)
    foe "{speech_against}"
  "Then the spikes: {spelled(hands)} for you, and {spelled(28 - hands)} against."
  if hands >= 23
    "Imre Bask opened the book to put you down as a lodger, and was told from several sides to put you down properly.
      It was a thin winter. We were twenty-nine at the start of it and twenty-nine at the end, and when strangers
      come over the pass now, it is you who goes out and tells them how much flour there is."
    end "one of us"
  elif hands >= majority
    "So each of us went short by one part in twenty-nine, which is a heel of bread a day. There are those who can
      still tell you what they would have done with it. You had the bunk by the door. In April the pass opened, and
      you looked at it, and went back to splitting wood."
    end "wintered"
  elif hands >= 13 & attitude(friend, you) >= 0.6
    "It was not enough, and you had picked up your pack, when {friend} said that a ration was a person's own to
      halve. There is no rule against it. We had not thought we would need one. You both came through, though
      neither of you has been really warm since."
    end "half a ration"
  else
    "We gave you four days' bread, for it is three days over the pass. Your tracks had filled by evening. There was a
      sack and a half left in the spring, as it turned out. We do not talk about it, except like this, to you."
    end "the pass"

ticket last_word
  "Agent Ferrant said that the question was a small one, with the relief so near. Then we asked if you had anything
    to say."
  you chooses
    * "Tell them that there is no train"
      you "There is no train. The Company has given up the line."
      "Nobody looked at the Agent. After a time he sat down. Those of us who work with our hands thought that we could
        use a person who would say a thing like that; the rest had been living on the train, and did not thank you."
      sway you by 0.12 for c: settler where c is platelayer | c is herder | c is trapper
      sway you by -0.15 for c: settler where c is clerk | c is soldier | c is child
      for c: settler where deceived(c)
        "{c} had had it differently from you, behind the woodpile, and said so."
        sway you by c -1.5
    * "Look at the Agent, and say nothing"
      "You looked at him for about as long as it takes to read a telegram. He said that on reflection the Company
        could carry one more, and that he would take it kindly if the garrison thought so too."
      sway you by ferrant 0.6, kolb 0.3

grammar speech_for
  "I have been through the figures, and they do not allow it. I move that we keep her." if speaker is clerk
  "She goes where she's sent and she comes back. I've known four like that in my life." if speaker is soldier
  "I've seen her work. That's my speech." if speaker is platelayer
  "When a stray has followed the flock a month, we do not ask whose it is." if speaker is herder
  "Keep her." if speaker is trapper
  "We are told that some have entertained angels. I do not suggest it. But she is useful." if speaker is nun
  "She can have my crusts. I hide them anyway." if speaker is child

grammar speech_against
  "It is nothing personal. It is long division." if speaker is clerk
  "I've wintered on short rations. I can give you the names." if speaker is soldier
  "She's done plenty for some. I've not had the pleasure." if speaker is platelayer & hands >= 5 & !served(speaker)
  "A wagon's rated for what it's rated for. I didn't paint the number on." if speaker is platelayer
  "Every autumn I choose which ones will not be fed. I am fond of them too." if speaker is herder
  "Pass is still open. Just." if speaker is trapper
  "We have dug for twenty-eight, less those we expect to last. The ground will not take another." if speaker is nun
  "I was hungry last time. I remember it." if speaker is child

ticket cairn
  "Jun Tallow found you two days later, and we piled the stones where you lay. We held the vote anyway, when the snow
    came. It was twenty-eight to none. We have always been generous when we could afford it."
  end "cairn"
