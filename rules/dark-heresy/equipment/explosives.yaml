# Grenades, missiles and charges (page 157). A grenade lists no range: it goes as far as it can be thrown.
Weapon:
  Blind Grenade: { class: Thrown, clip: 1, qualities: [Smoke (2)] }
  Choke Grenade: { class: Thrown, clip: 1, qualities: [Blast (3)], effect: "choking gas, page 157" }
  Fire Bomb: { class: Thrown, damage: 1d10+2, damage_type: Energy, clip: 1, qualities: [Blast (2), Flame] }
  Frag Grenade: { class: Thrown, damage: 2d10, damage_type: Explosive, clip: 1, qualities: [Blast (3)] }
  Frag Missile:
    { class: Missile, single: false, damage: 2d10+2, damage_type: Explosive, pen: 2, qualities: [Blast (5)] }
  Hallucinogen Grenade: { class: Thrown, clip: 1, qualities: [Blast (6), Hallucinogenic (2)] }
  Haywire Grenade: { class: Thrown, clip: 1, qualities: [Haywire (2)] }
  Krak Grenade: { class: Thrown, damage: 2d10+4, damage_type: Explosive, pen: 6, clip: 1, qualities: [Concussive (0)] }
  Krak Missile:
    { class: Missile, single: false, damage: 3d10+8, damage_type: Explosive, pen: 8,
      qualities: [Concussive (3), Proven (2)] }
  Melta Bomb:
    { class: Placed, single: false, damage: 6d10, damage_type: Energy, pen: 12, clip: 1,
      qualities: [Blast (2), Flame, Melta] }
  Photon Flash Grenade: { class: Thrown, clip: 1, qualities: [Blast (6)], effect: "a blinding flash, page 157" }
  Smoke Grenade: { class: Thrown, clip: 1, qualities: [Smoke (4)] }
  Stun Grenade: { class: Thrown, clip: 1, qualities: [Blast (3), Concussive (2)] }
  Web Grenade: { class: Thrown, clip: 1, qualities: [Blast (3), Snare (2)] }
