// When needs come on. What is done about them is up to each person.

plot appetite(c: local)
  wait random(11..20)
  c wants dinner 0.8

plot curiosity(c: local)
  when c in [pounce, major, curate, sayle, roe, tolley]
  wait random(1..26)
  c wants news 0.5

plot boredom(c: local)
  when c in [scrope, major, ned, tolley]
  repeat 2
    wait random(6..14)
    !amused(c) & c wants pastime 0.4
