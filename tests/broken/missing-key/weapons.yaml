Weapon:
  Knife: { pen: 1 }
