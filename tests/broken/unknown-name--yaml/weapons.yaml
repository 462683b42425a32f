Weapon:
  Knife: { damage: 1d5, qualities: "Blast (1), Taering" }
  Dirk: { like: Knief }
Weapons:
  Axe: {}
