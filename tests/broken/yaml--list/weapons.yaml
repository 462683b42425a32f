Weapon:
  - name: Knife
    pen: 2
