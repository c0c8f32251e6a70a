connector keeper(thing): character
hidden keeper
thing key "the key"
character ann
character bob
line keeper(t: thing) is ?
  "Who keeps {t}?"

// --- a line is extended and replaced by its pattern, and a phrase by its name
// mod polite
extend line keeper(t: thing) is ?
  "Pray, who keeps {t}?" if listener is bob
replace grammar ignorance
  "Search me."
test "both are used"
  ann asks bob key.keeper is ?
  bob asks ann key.keeper is ?
  expect ann said "Pray, who keeps the key?"
  expect bob said "Who keeps the key?"
  expect bob said "Search me."
