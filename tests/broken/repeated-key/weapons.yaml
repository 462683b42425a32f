Weapon:
  Knife: { pen: 1, Pen: 2 }
  Axe: {}
  Axe: {}
