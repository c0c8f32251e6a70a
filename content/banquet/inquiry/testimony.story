// What can be asked and told. Miss Garland's talk menu is built from these lines.
//
// A lie is worded by the same line as the truth, so nothing can be learnt from the phrasing.

line spent(listener, h: course) is ?
  prompt "Where did you go between courses?"
  "Where did you go after the {h}?"

line spent(speaker, h: course) is p: room
  priority 1
  "After the {h} I was in {p}."
  "After the {h}? {p}. {~Cold.|Stood there. Came back.|Nothing to report.}" <curt=1>
  "After the {h} I {~was in|made use of|looked over} {p}. {~It wants doing up.|One has a larger
    one.|I cannot think why.}" <grand=1>
  "After the {h} I {~was led to|found myself in|withdrew to} {p}{~, and was the better for
    it|, where I reflected|, unworthily}." <pious=1>
  "After the {h} I {~simply fled to|drifted to|was drawn to} {p}. {~It has such an
    atmosphere.|I felt it wanted me.|I nearly had an idea.}" <gushing=1>
  "After the {h}, {p}{~, for eleven minutes|, at the north end|. It is fifty-three
    paces}." <exact=1>
  "After the {h} I {~tooled along to|parked in|fetched up in} {p}. {~Ask anyone.|Not a lot
    doing.|Scout's honour.}" <breezy=1>

line spent(g: guest, h: course) is p: room
  prompt "Where somebody was"
  priority 2
  "{g} was in {p} after the {h}."
  "You were in {p} after the {h}." priority 1 if g is listener
  "I have it down that {g} was in {p} after the {h}." if speaker is clerk
  "{g}. In {p}, after the {h}. {~Loitering.|No idea why.}" <curt=1>
  "{g} was in {p} after the {h}, {~touching things|breathing|for some reason}." <grand=1>
  "{g} was in {p} after the {h}{~, I am sure for the best of reasons|. I draw no
    conclusion}." <pious=1>
  "{g} was in {p} after the {h}, looking {~positively hunted|like the end of a
    chapter|so pale and interesting}." <gushing=1>
  "{g} can be placed in {p} after the {h}." <exact=1>
  "{g} was {~knocking about|ticking over} in {p} after the {h}." <breezy=1>

line alibi(listener) is ?
  "Who was with you after the bird?"

line alibi(speaker) is g: guest
  priority 1
  "{g} was with me after the bird."
  "Had {g} with me after the bird. Whole time." <curt=1>
  "After the bird I had {g}. One cannot always choose." <grand=1>
  "After the bird I was blessed with the company of {g}." <pious=1>
  "After the bird I was with {g}, every second. We were like two people on a raft." <gushing=1>
  "After the bird I had {g} under continuous observation." <exact=1>
  "After the bird I was with {g}, so that's me taxed and insured." <breezy=1>

line alibi(speaker) is nobody
  priority 1
  "I was alone after the bird."
  "Alone, after the bird. Prefer it." <curt=1>
  "After the bird there was nobody with me. I mean that in the ordinary sense." <grand=1>
  "After the bird I had no witness whom you could call." <pious=1>
  "After the bird I was utterly alone. I so often am, even with people." <gushing=1>
  "I was alone after the bird. I appreciate that that is worthless." <exact=1>
  "All on my own after the bird. Rotten luck, isn't it?" <breezy=1>

line alibi(g: guest) is other: entity
  prompt "Who claims to have been with whom"
  "{g} claims to have been {in_company(other)} after the bird."
  "You say that you were {in_company(other)} after the bird." if g is listener

grammar in_company(other: entity) best
  "with {other}"
  "alone" if other is nobody
  "with you" if other is listener
  "with me" if other is speaker

line grudge(g: guest) is m: motive
  prompt "Who had a reason"
  priority 3
  "{g} had a reason. {tale(g, m)}"
  "I know about {m}, {g}." priority 1 if g is listener
  "I had a reason myself. You will have heard about {m}." priority 1 if g is speaker
  "This is not for the minutes. {tale(g, m)}" if speaker is clerk
  "{~Don't hold with gossip.|Bad show, this.|Intelligence report.} {tale(g, m)}" <curt=1>
  "{~I never repeat things, so attend.|One is told things, by maids.|It is all over the county.}
    {tale(g, m)}" <grand=1>
  "{~I tell you this only so that you may pray about it.|It was not exactly a confession.|Charity
    forbids me to say more than this.} {tale(g, m)}" <pious=1>
  "{~I swore I wouldn't breathe it.|Come closer, it's heaven.|I'd use this, only nobody would
    believe it.} {tale(g, m)}" <gushing=1>
  "{~I offer this without interpretation.|You may find this relevant.|Here is a fact.}
    {tale(g, m)}" <exact=1>
  "{~Keep it under your hat.|Here's one with very low mileage.|You didn't get this from me.}
    {tale(g, m)}" <breezy=1>

// An opinion, formed from what gossip a guest has heard and whom the guest dislikes.
connector suspect(guest): guest
hidden suspect

line suspect(listener) is ?
  "Who do you think did it?"

line suspect(speaker) is g: guest
  "I should look at {g}."
  "{g} did it. Ears back. Always tell." <curt=1>
  "I should like it to be {g}." <grand=1>
  "I accuse nobody. I merely find myself praying particularly for {g}." <pious=1>
  "It's {g}, of course. I knew it the moment I thought of it." <gushing=1>
  "I have no evidence at all that it was {g}. I mention it." <exact=1>
  "I'll give you six to four on {g}." <breezy=1>

line suspect(g: guest) is other: guest
  prompt "Who suspects whom"
  priority -1
  "{g} suspects {other}."
  "{g} thinks that it was you." if other is listener
  "{g} thinks that it was me." if other is speaker
  "So you suspect {? other is speaker: me | {other}}." priority 1 if g is listener

line g: guest did strike
  prompt "Who did it"
  "{g} did it."
  "It was you, {g}." if g is listener

line !(speaker did strike)
  "I did not do it."
  "Rot." <curt=1>
  "I have never done anything for myself in my life." <grand=1>
  "I forgive you, Miss Garland. It is quite untrue." <pious=1>
  "Me? Oh, how thrilling. No." <gushing=1>
  "That is incorrect." <exact=1>
  "Not guilty, old thing." <breezy=1>
