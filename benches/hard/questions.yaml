# Ordinary questions, each in its most obvious wording. The benchmark times them, and the tests check their means.
# A pack that starts with ./ is a file in this folder. Those marked `icepool` have a program in ../peers.py.

- name: ranked
  program: 'sorted([roll(2d8).total for i in 1..7])[4]'
  mean: 9
  icepool: true

- name: pools
  program: 'let mine = roll 6d12; let theirs = roll 5d12; let bar = max([0] + [y for y in theirs.faces if y <= 8]); count(x for x in mine.faces if x <= 9 and x > bar)'
  mean: 1.266782407
  icepool: true

- name: ones
  program: 'count(x for x in roll(9d10!).faces if x == 1)'
  mean: 1
  icepool: true

- name: symbols
  pack: ./symbols.rules
  program: 'check(green: 2, yellow: 2, blue: 1, purple: 2, red: 1, black: 1).success'
  mean: 0.635179684

- name: crowd
  pack: dark-heresy
  program: 'let l = [Cultist for i in 1..10]; for c in l { attack(Acolyte, Lasgun, c) }; count(c for c in l if c.damage > 0)'
  mean: 5

- name: squads
  pack: ./squads.rules
  program: 'volley(20, Weapon(attacks: d6, damage: d3) + DevastatingWounds, Unit(models: 20, wounds: 3)).slain'
  mean: 7.135415824
  slow_in_debug: true

- name: two on two
  pack: ./battle.rules
  program: 'battle([Party[1], Party[2], Horde[1], Horde[2]]).won'
  mean: 0.494893311
  slow_in_debug: true

# These means were worked out from the rules, by arithmetic or with Icepool.
- name: scores
  program: 'let scores = [roll(4d6kh3).total for i in 1..6]; sum((s - 10) / 2 for s in scores) >= 5 and max(scores) >= 15'
  mean: 0.5472050595

- name: best three
  program: 'let s = sorted([roll(4d6kh3).total for i in 1..6]); s[6] + s[5] + s[4]'
  mean: 42.7912220837

- name: median
  program: 'sorted([roll(d20).total for i in 1..11])[6]'
  mean: 10.5

- name: paired dice
  program: 'let a = roll(6d10).faces; let b = roll(5d10).faces; count(i for i in 1..3 if a[7 - i] > b[6 - i])'
  mean: 1.4231754317

- name: hunger
  program: 'let p = roll 8d10; let h = roll 4d10; let all = p.faces + h.faces; count(x for x in all if x >= 6) + 2 * (count(x for x in all if x == 10) / 2)'
  mean: 6.7343597384

- name: phases
  program: 'let hits = [x for x in roll(30d6).faces if x >= 3]; let wounds = [roll(d6).total for h in hits]; count(w for w in wounds if w >= 4)'
  mean: 10

- name: rolled pool
  program: 'let hits = roll(20d6).successes(3); count(x for x in roll((hits)d6).faces if x >= 4)'
  mean: 6.6666666667

- name: fireball
  program: 'let blast = roll(8d6).total; let hp = [20 + roll(2d8).total for i in 1..8]; count(h for h in hp if h <= (if d20 >= 12 then blast / 2 else blast))'
  mean: 2.0517187262

- name: initiative
  program: 'let foes = [roll(d20 + 1).total for i in 1..8]; let me = roll(d20 + 3); count(f for f in foes if f > me)'
  mean: 3.06

- name: loot
  program: 'let bag = []; for i in 1..12 { bag += [roll(d20).total] }; sum(x for x in bag if x > 10)'
  mean: 93

- name: ambush
  pack: ./everyday.rules
  program: 'ambush().slain'
  mean: 3.5

- name: survivors
  pack: ./battle.rules
  program: 'let l = [Orc for i in 1..10]; for o in l { o.hp -= roll 4d6 }; let up = [o for o in l if o.hp > 0]; sum(o.hp for o in up)'
  mean: 19.2824074074

- name: ritual
  pack: ./everyday.rules
  program: 'ritual().bonus'
  mean: 0.0018284972

- name: reroll
  program: 'roll(20d6).reroll(1..2, at_most: 3).successes(5)'
  mean: 7.6595995432

- name: showing
  program: 'roll(6d6 + 6d8 + 6d10 + 4d12).showing(1)'
  mean: 2.6833333333
