# Grenades, missiles and charges (page 157). A grenade lists no range: it goes as far as it can be thrown.
Weapon:
  ## Makes a small, thick cloud.
  Blind Grenade: { class: Thrown, clip: 1, qualities: [Smoke (2)] }
  ## Spreads a gas whose effect is left to the table.
  Choke Grenade: { class: Thrown, clip: 1, qualities: [Blast (3)], effect: "choking gas, page 157" }
  ## A bottle of fuel with a lit rag.
  Fire Bomb: { class: Thrown, damage: 1d10+2, damage_type: Energy, clip: 1, qualities: [Blast (2), Flame] }
  ## Throws splinters over a group.
  Frag Grenade: { class: Thrown, damage: 2d10, damage_type: Explosive, clip: 1, qualities: [Blast (3)] }
  ## A missile against groups, for a launcher.
  Frag Missile:
    { class: Missile, single: false, damage: 2d10+2, damage_type: Explosive, pen: 2, qualities: [Blast (5)] }
  ## Spreads a gas that brings visions.
  Hallucinogen Grenade: { class: Thrown, clip: 1, qualities: [Blast (6), Hallucinogenic (2)] }
  ## Upsets machines and leaves flesh alone.
  Haywire Grenade: { class: Thrown, clip: 1, qualities: [Haywire (2)] }
  ## A shaped charge for one hard target.
  Krak Grenade: { class: Thrown, damage: 2d10+4, damage_type: Explosive, pen: 6, clip: 1, qualities: [Concussive (0)] }
  ## A missile against armour, for a launcher.
  Krak Missile:
    { class: Missile, single: false, damage: 3d10+8, damage_type: Explosive, pen: 8,
      qualities: [Concussive (3), Proven (2)] }
  ## A demolition charge that is placed by hand: see `blast`.
  Melta Bomb:
    { class: Placed, single: false, damage: 6d10, damage_type: Energy, pen: 12, clip: 1,
      qualities: [Blast (2), Flame, Melta] }
  ## A burst of light whose effect is left to the table.
  Photon Flash Grenade: { class: Thrown, clip: 1, qualities: [Blast (6)], effect: "a blinding flash, page 157" }
  ## Makes a wide cloud.
  Smoke Grenade: { class: Thrown, clip: 1, qualities: [Smoke (4)] }
  ## A bang that dazes and does no damage.
  Stun Grenade: { class: Thrown, clip: 1, qualities: [Blast (3), Concussive (2)] }
  ## Binds a group in sticky strands.
  Web Grenade: { class: Thrown, clip: 1, qualities: [Blast (3), Snare (2)] }
