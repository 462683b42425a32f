Weapon:
  Knife: { pen: 2 }
	Axe: { pen: 1 }
