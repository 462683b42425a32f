Weapon:
  Knife: { like: Dagger }
  Dagger: { like: Dirk }
  Dirk: { like: Knife }
