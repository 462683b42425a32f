Weapon:
  Bomb: { damage: 2d10, qualities: "Proven, Blast (5)" }
