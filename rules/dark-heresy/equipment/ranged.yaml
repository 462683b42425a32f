# Ranged weapons (page 151). Range is in metres, and reload in Half Actions: 2 is one Full Action.
Weapon:
  # Solid shot
  Autopistol: { class: Pistol, range: 30, full: 6, damage: 1d10+2, damage_type: Impact, clip: 18, reload: 2 }
  Autogun: { class: Basic, range: 100, semi: 3, full: 10, damage: 1d10+3, damage_type: Impact, clip: 30, reload: 2 }
  Autocannon:
    { class: Heavy, range: 300, semi: 3, damage: 3d10+8, damage_type: Impact, pen: 6, clip: 24, reload: 4,
      qualities: [Reliable] }
  Hand Cannon: { class: Pistol, range: 35, damage: 1d10+4, damage_type: Impact, pen: 2, clip: 5, reload: 4 }
  Heavy Stubber:
    { class: Heavy, range: 100, single: false, full: 8, damage: 1d10+4, damage_type: Impact, pen: 3, clip: 80, reload: 4 }
  Shotgun: { class: Basic, range: 30, damage: 1d10+4, damage_type: Impact, clip: 8, reload: 4, qualities: [Scatter] }
  Shotgun (Combat):
    { class: Basic, range: 30, semi: 3, damage: 1d10+4, damage_type: Impact, clip: 18, reload: 2, qualities: [Scatter] }
  Sniper Rifle:
    { class: Basic, range: 200, damage: 1d10+4, damage_type: Impact, pen: 3, clip: 20, reload: 2,
      qualities: [Accurate, Reliable] }
  Stub Automatic: { class: Pistol, range: 30, semi: 3, damage: 1d10+3, damage_type: Impact, clip: 9, reload: 2 }
  Stub Revolver:
    { class: Pistol, range: 30, damage: 1d10+3, damage_type: Impact, clip: 6, reload: 4, qualities: [Reliable] }

  # Bolt
  Bolt Pistol:
    { class: Pistol, range: 30, semi: 2, damage: 1d10+5, damage_type: Explosive, pen: 4, clip: 8, reload: 2,
      qualities: [Tearing] }
  Boltgun:
    { class: Basic, range: 100, semi: 3, damage: 1d10+5, damage_type: Explosive, pen: 4, clip: 24, reload: 2,
      qualities: [Tearing] }
  Heavy Bolter:
    { class: Heavy, range: 150, single: false, full: 6, damage: 1d10+8, damage_type: Explosive, pen: 5, clip: 60, reload: 2,
      qualities: [Tearing] }
  Storm Bolter:
    { class: Basic, range: 90, semi: 2, full: 4, damage: 1d10+5, damage_type: Explosive, pen: 4, clip: 60, reload: 2,
      qualities: [Storm, Tearing] }

  # Las
  Laspistol:
    { class: Pistol, range: 30, semi: 2, damage: 1d10+2, damage_type: Energy, clip: 30, reload: 1,
      qualities: [Reliable] }
  Lasgun:
    { class: Basic, range: 100, semi: 3, damage: 1d10+3, damage_type: Energy, clip: 60, reload: 2,
      qualities: [Reliable] }
  Laslock:
    { class: Basic, range: 70, damage: 1d10+4, damage_type: Energy, clip: 1, reload: 1, qualities: [Unreliable] }
  Long Las:
    { class: Basic, range: 150, damage: 1d10+3, damage_type: Energy, pen: 1, clip: 40, reload: 2,
      qualities: [Accurate, Felling (4), Reliable] }
  Hot-shot Laspistol:
    { class: Pistol, range: 20, semi: 2, damage: 1d10+4, damage_type: Energy, pen: 7, clip: 40, reload: 4 }
  Hot-shot Lasgun:
    { class: Basic, range: 60, semi: 3, damage: 1d10+4, damage_type: Energy, pen: 7, clip: 30, reload: 4 }

  # Flame
  Hand Flamer:
    { class: Pistol, range: 10, damage: 1d10+4, damage_type: Energy, pen: 2, clip: 2, reload: 4,
      qualities: [Flame, Spray] }
  Flamer:
    { class: Basic, range: 20, damage: 1d10+4, damage_type: Energy, pen: 2, clip: 6, reload: 4,
      qualities: [Flame, Spray] }
  Heavy Flamer:
    { class: Heavy, range: 30, damage: 1d10+5, damage_type: Energy, pen: 4, clip: 10, reload: 4,
      qualities: [Flame, Spray] }

  # Melta and plasma
  Inferno Pistol:
    { class: Pistol, range: 10, damage: 2d10+10, damage_type: Energy, pen: 12, clip: 3, reload: 2, qualities: [Melta] }
  Meltagun:
    { class: Basic, range: 20, damage: 2d10+10, damage_type: Energy, pen: 12, clip: 5, reload: 2, qualities: [Melta] }
  Plasma Pistol:
    { class: Pistol, range: 30, semi: 2, damage: 1d10+6, damage_type: Energy, pen: 6, clip: 10, reload: 6,
      qualities: [Maximal, Overheats] }
  Plasma Gun:
    { class: Basic, range: 90, semi: 2, damage: 1d10+7, damage_type: Energy, pen: 6, clip: 40, reload: 10,
      qualities: [Maximal, Overheats] }

  # Low-tech
  Bolas: { class: Thrown, range: 10, clip: 1, qualities: [Inaccurate, Snare (1)] }
  Bow:
    { class: Basic, range: 30, damage: 1d10, damage_type: Rending, clip: 1, reload: 1,
      qualities: [Primitive (6), Reliable] }
  Crossbow:
    { class: Basic, range: 30, damage: 1d10, damage_type: Rending, clip: 1, reload: 4, qualities: [Primitive (7)] }

  # Launchers, which take their damage and qualities from what they are loaded with
  Grenade Launcher: { class: Basic, range: 60, clip: 6, reload: 4, needs_payload: true }
  Missile Launcher: { class: Heavy, range: 300, clip: 1, reload: 2, needs_payload: true }

  # Exotic
  Grav Pistol:
    { class: Pistol, range: 15, damage: 1d10+3, damage_type: Impact, pen: 6, clip: 6, reload: 2,
      qualities: [Concussive (1), Graviton] }
  Graviton Gun:
    { class: Basic, range: 30, semi: 3, damage: 1d10+6, damage_type: Impact, pen: 8, clip: 9, reload: 4,
      qualities: [Concussive (2), Graviton] }
  Needle Pistol:
    { class: Pistol, range: 30, damage: 1d10, damage_type: Rending, clip: 6, reload: 2,
      qualities: [Accurate, Felling (1), Toxic (5)] }
  Needle Rifle:
    { class: Basic, range: 180, damage: 1d10, damage_type: Rending, clip: 6, reload: 4,
      qualities: [Accurate, Felling (1), Toxic (5)] }
  Web Pistol: { class: Pistol, range: 30, clip: 1, reload: 2, qualities: [Snare (0)] }
  Webber: { class: Basic, range: 50, clip: 1, reload: 2, qualities: [Blast (5), Snare (1)] }
