// The twenty-eight, by where they live. `sketch` introduces each, and `sends` is what each wants carried.

// The Tank

clerk ferrant "Agent Ferrant"
  pronouns he
  at = tank & knowledge = 80 & sends = "a notice of arrears"
  sketch = "Agent Ferrant was the Company, as far as we ever saw it. He wound the station clock on Sundays and had
    not been known to sit down in front of us."

clerk odile "Odile Sarre"
  pronouns she
  at = tank & knowledge = 90 & sends = "a novel with the end torn out"
  sketch = "Odile Sarre worked the telegraph. It had said nothing since July, and she slept beside it with her shoes
    on."

clerk bask "Imre Bask"
  pronouns he
  at = tank & knowledge = 45 & sends = "half a pound of lamp wick"
  sketch = "Imre Bask kept the store. He had weighed the flour so often that some of it had been lost in the
    weighing."

soldier kolb "Sergeant Kolb"
  pronouns he
  at = tank & knowledge = 85 & sends = "a razor, on loan"
  sketch = "Sergeant Kolb had been sent with forty men to hold the border. He had three left, and nobody had yet
    told him where it was."

soldier yusk "Corporal Yusk"
  pronouns he
  at = tank & knowledge = 40 & sends = "a tin of boot black"
  sketch = "Corporal Yusk raised the flag and lowered it. The wind had taken the outer third, and with it the
    province he came from."

platelayer petra "Petra Bask"
  pronouns she
  at = tank & knowledge = 60 & sends = "a jar of axle grease"
  sketch = "Petra Bask pumped the tank full every morning for the engine, and every evening let it out so that it
    would not freeze."

child pia "Pia Bask"
  pronouns she
  at = tank & knowledge = 55 & sends = "a milk tooth in a matchbox"
  sketch = "Pia Bask was nine, and lived under the store counter, where everything is said sooner or later."

// Railhead

platelayer dagny "Dagny Holt"
  pronouns she
  at = railhead & knowledge = 80 & sends = "a maul with a new handle"
  sketch = "Dagny Holt ran the gang. When the rails gave out she had them go on laying sleepers, and when those gave
    out, pegs."

platelayer anders "Anders Holt"
  pronouns he
  at = railhead & knowledge = 40 & sends = "a three-legged stool"
  sketch = "Anders Holt had been near a charge that went early. He heard what his wife told him, and felt the rest
    through his feet."

platelayer tomo "Tomo Vesk"
  pronouns he
  at = railhead & knowledge = 65 & sends = "a bag of apple pips"
  sketch = "Tomo Vesk was owed fourteen months' pay. He had spent it several times, always on the same orchard."

platelayer lio "Lio Vesk"
  pronouns he
  at = railhead & knowledge = 35 & sends = "a mouth organ"
  sketch = "Lio Vesk had come out for one summer, to be with his brother. He still had the return half of the
    ticket."

platelayer casimir "Casimir"
  pronouns he
  at = railhead & knowledge = 45 & sends = "a stove door"
  sketch = "Casimir could carry a rail alone. He was afraid of moths, and we arranged the lamps accordingly."

trapper jun "Jun Tallow"
  pronouns she
  at = railhead & knowledge = 85 & sends = "two marten skins"
  sketch = "Jun Tallow had been in the country before the railway, and spoke of it as one does of a guest."

child nils "Nils Holt"
  pronouns he
  at = railhead & knowledge = 30 & sends = "a flattened coin"
  sketch = "Nils Holt was born at Kilometre 212 and cut his teeth at 300. He believed that houses were moved every
    spring."

// The Folds

herder ayen "Old Ayen"
  pronouns she
  at = folds & knowledge = 90 & sends = "a brick of tea"
  sketch = "Old Ayen had sold the Company its right of way. She had sold it to two other companies before that, and
    grazed it still."

herder temir "Temir Ayen"
  pronouns he
  at = folds & knowledge = 60 & sends = "a plaited halter"
  sketch = "Temir Ayen was fifty, and would have the flock when his mother thought him ready."

herder saule "Saule Ayen"
  pronouns she
  at = folds & knowledge = 70 & sends = "a pair of felt boots"
  sketch = "Saule Ayen knew three hundred ewes by their faces. She had trouble with the soldiers."

herder goro "Goro Dun"
  pronouns he
  at = folds & knowledge = 35 & sends = "a pack of fifty-one cards"
  sketch = "Goro Dun had lost one flock to snow and one to cards, and bore the snow a grudge."

herder mirit "Mirit Dun"
  pronouns she
  at = folds & knowledge = 45 & sends = "a cheese"
  sketch = "Mirit Dun made the cheese. It kept for years, and had been used to chock a wagon."

trapper orrec "Widow Orrec"
  pronouns she
  at = folds & knowledge = 75 & sends = "a man's fur cap"
  sketch = "Widow Orrec had found her husband in the spring, by following his traps in order. She reset them as she
    went."

child kesh "Kesh Ayen"
  pronouns he
  at = folds & knowledge = 45 & sends = "a pup"
  sketch = "Kesh Ayen, who was seven, slept with the dogs and had their opinions."

// The Convent

nun ansgar "Mother Ansgar"
  pronouns she
  at = convent & knowledge = 80 & sends = "six candles, counted"
  sketch = "Mother Ansgar had come to convert a town of five thousand. It was on the Company's map, and she had seen
    no reason to turn back."

nun luce "Sister Luce"
  pronouns she
  at = convent & knowledge = 65 & sends = "a bottle of liniment"
  sketch = "Sister Luce did our doctoring, out of a book on horses."

nun brede "Sister Brede"
  pronouns she
  at = convent & knowledge = 30 & sends = "a string of onions"
  sketch = "Sister Brede dug the graves in September, while the ground allowed. She looked us over in August."

soldier renn "Private Sarre"
  pronouns he
  at = convent & knowledge = 60 & sends = "a bundle of mending"
  sketch = "Private Sarre had enlisted to get away from his sister, and been posted eleven kilometres from her."

soldier amado "Private Amado"
  pronouns he
  at = convent & knowledge = 30 & sends = "a sea shell"
  sketch = "Private Amado came from the coast. He had gone to the nuns with a cough two years ago and was careful of
    it."

trapper eskil "Eskil"
  pronouns he
  at = convent & knowledge = 45 & sends = "a smoked hare"
  sketch = "Eskil trapped the Burn, and came in on feast days to stand at the back and thaw."

child tuesday "Tuesday"
  pronouns she
  at = convent & knowledge = 40 & sends = "a drawing of a train"
  sketch = "Tuesday had been found in an empty ballast wagon, and entered in the register under the wrong column."
