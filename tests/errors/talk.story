connector keeper(thing): character
hidden keeper
thing key
character ann
character bob

// --- only characters talk
plot main
  key tells bob key.keeper is ann //! type: a character is needed

// --- only a question has a blank
plot main
  ann tells bob key.keeper is ? //! type: only in a question

// --- gossip needs a hearer
plot main
  ann gossips with //! syntax: stops too soon

// --- a line needs alternatives
line keeper(t: thing) is c: character //! syntax: no alternatives

// --- a faulty pattern is reported once
line keepr(t: thing) is c: character //! unknown-name: `keepr` => `keeper`
  "{c} keeps {t}."

// --- one pattern has one line, however it is spaced
line keeper(t: thing) is ? //~ first
  "Whose?"
line keeper( t : thing )  is ? //! duplicate: declared twice
  "Who?"

// --- a line has one priority
line keeper(t: thing) is c: character
  priority 1
  priority 2 //! duplicate: already has `priority`
  "{c}."

// --- a line's prompt is plain
line keeper(t: thing) is ?
  prompt "About {t}" //! syntax: cannot have
  "Whose?"

// --- only a character has secrets
thing box
  secret key.keeper //! type: only a character

// --- those who are lied to must be there
character cy
  lies key.keeper is bob to anne //! unknown-name: `anne` => `ann`

// --- the engine's phrases keep their parameters
replace grammar hedge(said: text) //! type: must take text and a number
  "{said}"

// --- trust stays a number
replace define trust(a: character, b: character): true //! type: be a number
