// What the tests share.

// Sends home everyone but these, and spares them their curiosity, so that a test sees one thing at a time.
ticket keep_only(a: character, b: character, c: character)
  for other: character where other not in [a, b, c]
    remove other
  for other: local
    informed(other)

always "a penned ram is on the wharf": !exists(ram) | !penned(ram) | ram.at is wharf
