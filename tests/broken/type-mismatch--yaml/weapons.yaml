Weapon:
  Knife: { pen: 1.5 }
