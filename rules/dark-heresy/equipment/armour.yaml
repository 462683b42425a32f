# Armour (page 167). Put it on with `wearing`.
Armour:
  Armoured Bodyglove: { covers: [Arm, Body, Leg], points: 2 }
  Carapace Chestplate: { covers: [Body], points: 6, max_agility: 55 }
  Carapace Helm: { covers: [Head], points: 4 }
  Carapace Gauntlets: { covers: [Arm], points: 5 }
  Carapace Greaves: { covers: [Leg], points: 5 }
  Chainmail Suit: { covers: [Arm, Body, Leg], points: 3, max_agility: 35 }
  Enforcer Light Carapace: { covers: [Head, Arm, Body, Leg], points: 5, max_agility: 45 }
  Feudal World Plate: { covers: [Head, Arm, Body, Leg], points: 5, max_agility: 25 }
  Flak Cloak: { covers: [Arm, Body, Leg], points: 3, max_agility: 55 }
  Flak Coat: { covers: [Arm, Body], points: 3, max_agility: 60 }
  Flak Gauntlets: { covers: [Arm], points: 2 }
  Flak Helmet: { covers: [Head], points: 2 }
  Flak Vest: { covers: [Body], points: 3, max_agility: 60 }
  Heavy Leathers: { covers: [Arm, Body], points: 1 }
  Imperial Guard Flak Armour: { covers: [Head, Arm, Body, Leg], points: 4, max_agility: 50 }
  Imperial Robes: { covers: [Arm, Body, Leg], points: 1 }
  Light Flak Cloak: { covers: [Arm, Body, Leg], points: 2, max_agility: 55 }
  Light Power Armour: { covers: [Head, Arm, Body, Leg], points: 7, max_agility: 40 }
  Mesh Cloak: { covers: [Arm, Body, Leg], points: 4, max_agility: 60 }
  Mesh Vest: { covers: [Body], points: 4 }
  Militarum Tempestus Carapace: { covers: [Head, Arm, Body, Leg], points: 6, max_agility: 45 }
  Xenos Hide Vest: { covers: [Body], points: 6, max_agility: 50 }
