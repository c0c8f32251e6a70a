// --- an indent with nothing above it
  fact raining //! syntax: no declaration above it

// --- an indent that matches no block
plot main
    "One."
  "Two." //! syntax: indent of 2 matches no block => a tab reaches
  "Three."

// --- an indent between two blocks
plot main
  if true
      "One."
    "Two." //! syntax: matches no block
  "Three."

// --- a block under a line that takes none
plot main
  "One."
    "Two." //! syntax: the line above it takes no block
    "Three."

// --- a missing block
plot main
  if true //! syntax: needs a block => indent
  repeat //! syntax: needs a block
  "One."

// --- unclosed text
plot main
  "One. //! syntax: text is never closed => straight `"`
  "Two {1}. //! syntax: text is never closed => missing `"` or `}`
  “Three." //! syntax: text is never closed => ends with `”`
  "Four.” //! syntax: text is never closed => straight `"`
  "Five."

// --- an unclosed brace
plot main
  "One {1 + 1 //! syntax: `{` is never closed => `\{`
  "Two {~a|b." //! syntax: `{` is never closed

// --- a brace that is left open before the closing quote
character ann
plot main
  "Hello {ann." //! syntax: never closed => `}`

// --- an unclosed bracket or vector
connector n: number
character ann
  voice <polite=1 //! syntax: vector is never closed => `>`
plot main
  n = (1 + 2 //! syntax: bracket is never closed
  n = 3
plot other
  n = wrong //! unknown-name: `wrong`

// --- a line that ends in an and
fact a
plot main
  a & //! syntax: stops too soon

// --- a line that ends in a comma goes on, even at the margin
scale level: low, high,
fact raining //! syntax: `raining` was not expected => scale level: low, medium, high
plot main
  raining

// --- steps outside any block
"Once upon a time." //! syntax: outside any scene or plot => `plot main`
* "Go" //! syntax: outside any scene or plot
do something //! syntax: `do` cannot stand here => block of steps
if true //! syntax: outside any scene or plot

// --- an effect outside any block
connector n: number
n = 5 //! syntax: outside any scene or plot => `on start`

// --- lines in the wrong sort of block
character ann
  "Hello." //! syntax: does not belong in this block => effects and traits
  ann "Hello." //! syntax: only effects and traits => steps go in a scene
grammar hello
  Morning //! syntax: does not belong in this block => texts in quotes
fact raining
  "Wet." //! syntax: does not belong in this block => only `was`

// --- keywords in the wrong sort of block
plot main
  cast hero: character //! syntax: `cast` cannot stand here => a scene
  expect true //! syntax: `expect` cannot stand here => a test
  scene inner //! syntax: `scene` cannot stand here => start of a line
  pronouns he //! syntax: `pronouns` cannot stand here => an entity or kind
scene shop
  if true
    when true //! syntax: `when` cannot stand here => directly in

// --- elif and else with nothing to follow
plot main
  "One."
  else //! syntax: `else` has nothing to follow
    "Two."
  * "Go"
  elif true //! syntax: `elif` has nothing to follow
    "Three."

// --- on blocks
on begin //! syntax: `on start`
  "One."
goal rest
  on failed //! syntax: `on achieved`
    "Two."
