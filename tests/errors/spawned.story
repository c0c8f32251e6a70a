kind wasp is thing
place kitchen
connector pest: wasp

// --- a story cannot name what it has yet to spawn
plot main
  spawn w: wasp at kitchen
  pest = wasp#1 //! unknown-name: `wasp#1` names a spawned entity => the name after `spawn`
  wasp#1.at = kitchen //! unknown-name: `wasp#1` names a spawned entity
  "{wasp#1} is in." //! unknown-name: `wasp#1` names a spawned entity
  if exists(wasp#12) //! unknown-name: `wasp#12` names a spawned entity
    remove wasp#1 //! unknown-name: `wasp#1` names a spawned entity
place yard
  exits kitchen#1 //! syntax: `#` was not expected => the name after `spawn`

// --- a tag is still a tag
test "tags after a name"
  spawn w: wasp at kitchen#1st
  pest = w #1
  expect pest.at is kitchen
