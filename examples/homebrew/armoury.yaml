Weapon:
  # 4. New entries, from nothing or `like` another. A field that is given replaces the whole field.
  ## An invented short gun for armoured foes.
  Breaching Carbine:
    { class: Basic, range: 40, semi: 2, damage: 1d10+4, pen: 2, clip: 12, reload: 2, qualities: [Armourbane (4)] }
  ## An invented lasgun that hits harder, and must stop to cool.
  Overcharged Lasgun: { like: Lasgun, damage: 1d10+5, qualities: [Runs Hot] }

  # 5. A change to an entry of the pack underneath. Its other fields stay as they are.
  Boltgun: { change: { pen: 5 } }
