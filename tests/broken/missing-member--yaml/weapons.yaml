Suit:
  Vest: { armour: { Body: 3 } }
