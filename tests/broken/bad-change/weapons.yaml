Weapon:
  Knife: {}
---
Weapon:
  Knife: { change: { pen: 1 } }
