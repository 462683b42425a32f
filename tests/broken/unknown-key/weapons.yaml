Weapon:
  Knife: { damge: 1d5, weight: 1 }
