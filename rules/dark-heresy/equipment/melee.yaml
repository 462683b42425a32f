# Melee weapons (page 158). A range is the reach of a whip, in metres.
Weapon:
  Chainaxe: { class: Melee, damage: 1d10+4, damage_type: Rending, pen: 2, two_handed: true, qualities: [Tearing] }
  Chainblade: { class: Melee, damage: 1d10+1, damage_type: Rending, pen: 1, qualities: [Tearing] }
  Chainsword: { class: Melee, damage: 1d10+2, damage_type: Rending, pen: 2, qualities: [Balanced, Tearing] }
  Eviscerator:
    { class: Melee, damage: 2d10, damage_type: Rending, pen: 9, two_handed: true,
      qualities: [Razor Sharp, Tearing, Unwieldy] }
  Force Sword: { class: Melee, damage: 1d10+1, damage_type: Rending, pen: 2, qualities: [Balanced, Force] }
  Force Staff: { class: Melee, damage: 1d10, damage_type: Impact, pen: 2, two_handed: true, qualities: [Force] }
  Great Weapon: { class: Melee, damage: 2d10, damage_type: Rending, two_handed: true, qualities: [Unbalanced] }
  Hunting Lance: { class: Melee, damage: 2d10+3, damage_type: Explosive, pen: 7, qualities: [Concussive (3)] }
  Improvised: { class: Melee, damage: 1d10-2, damage_type: Impact, qualities: [Primitive (7), Unbalanced] }
  Knife: { class: Melee, damage: 1d5, damage_type: Rending }
  Shield: { class: Melee, damage: 1d5, damage_type: Impact, qualities: [Defensive] }
  Spear: { class: Melee, damage: 1d10, damage_type: Rending, two_handed: true, qualities: [Primitive (8)] }
  Staff: { class: Melee, damage: 1d10, damage_type: Impact, two_handed: true, qualities: [Balanced, Primitive (7)] }
  Sword: { class: Melee, damage: 1d10, damage_type: Rending, qualities: [Balanced] }
  Truncheon: { class: Melee, damage: 1d10, damage_type: Impact, qualities: [Primitive (7)] }
  Warhammer:
    { class: Melee, damage: 1d10+3, damage_type: Impact, pen: 1, two_handed: true,
      qualities: [Concussive (1), Primitive (8)] }
  Whip: { class: Melee, range: 3, damage: 1d10, damage_type: Rending, qualities: [Flexible, Primitive (6)] }
  Omnissian Axe:
    { class: Melee, damage: 2d10+4, damage_type: Energy, pen: 6, two_handed: true,
      qualities: [Power Field, Unbalanced] }
  Power Fist:
    { class: Melee, damage: 2d10, damage_type: Energy, pen: 9, strength_multiplier: 2,
      qualities: [Power Field, Unwieldy] }
  Power Sword: { class: Melee, damage: 1d10+5, damage_type: Energy, pen: 5, qualities: [Balanced, Power Field] }
  Power Axe:
    { class: Melee, damage: 1d10+7, damage_type: Energy, pen: 7, two_handed: true,
      qualities: [Power Field, Unbalanced] }
  Power Maul (High): { class: Melee, damage: 1d10+5, damage_type: Energy, pen: 4, qualities: [Power Field, Shocking] }
  Power Maul (Low): { class: Melee, damage: 1d10+1, damage_type: Energy, pen: 2, qualities: [Shocking] }
  Shock Maul: { class: Melee, damage: 1d10+3, damage_type: Impact, qualities: [Shocking] }
  Shock Whip: { class: Melee, range: 3, damage: 1d10+1, damage_type: Impact, qualities: [Flexible, Shocking] }

  # The Knife is the one melee weapon that is also made for throwing.
  Thrown Knife: { like: Knife, class: Thrown, range: 5, clip: 1 }

  # Fists and feet (page 228).
  Unarmed: { class: Melee, damage: 1d5-3, damage_type: Impact, qualities: [Bare Hands] }
