// Who heeds whom. A deed done for one settler travels along these; a negative tie turns it to a grievance.

network family
  bask: petra, pia 0.5
  petra: bask, pia, dagny 0.6
  pia: petra, bask 0.5
  dagny: anders, nils, petra 0.6
  anders: dagny, nils 0.5
  nils: dagny, anders
  tomo: lio
  lio: tomo
  odile: renn
  renn: odile 0.5
  ayen: temir 0.3, kesh, mirit 0.5
  temir: ayen, saule, kesh 0.5
  saule: temir, kesh
  kesh: saule, ayen
  goro: mirit
  mirit: goro 0.4, ayen
  orrec: eskil
  eskil: orrec
  tuesday: luce, brede

network work
  ferrant: odile, bask, kolb 0.5, dagny -0.7
  odile: ferrant
  bask: ferrant
  kolb: yusk, ferrant 0.6, renn 0.5
  yusk: kolb
  renn: kolb, amado 0.5
  amado: kolb 0.5, renn
  dagny: casimir, tomo, ferrant -0.7
  anders: casimir
  tomo: dagny, casimir 0.5
  lio: dagny
  casimir: dagny, anders
  petra: ferrant 0.5, dagny
  temir: goro
  goro: temir, saule
  saule: mirit
  jun: orrec, eskil 0.5
  orrec: jun
  eskil: jun
  ansgar: luce, brede
  luce: ansgar, brede 0.5
  brede: ansgar, luce

network friendship
  ayen: ansgar, jun 0.6
  ansgar: ayen, ferrant 0.5, kolb -0.7
  kolb: ansgar -0.7, goro 0.5
  goro: yusk, kolb 0.5
  yusk: goro, lio
  lio: yusk, amado
  amado: lio, luce
  luce: amado, odile
  odile: luce, tomo 0.6
  tomo: odile
  casimir: brede, tuesday 0.5
  brede: casimir
  jun: ayen, temir -0.7
  temir: jun -0.7, renn 0.5
  renn: temir
  orrec: saule
  saule: orrec
  mirit: petra, bask -0.7
  bask: mirit -0.7, anders 0.5
  anders: bask
  eskil: brede 0.5
  pia: tuesday, nils
  nils: pia, kesh
  kesh: nils, tuesday
  tuesday: pia, kesh

define tie(a: settler, b: settler): family(a, b) + work(a, b) + friendship(a, b)
