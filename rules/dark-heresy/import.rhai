// How this game's tables are printed, for `houserule import` with `--as Weapon`, `Armour` or `Character`.
// A row is a map from each column's heading, in lower_snake, to its text.

fn import_weapon(row) {
  row = renamed(row, #{
    dam: "damage", dmg: "damage", penetration: "pen", ap: "pen", rng: "range",
    rate: "rof", rate_of_fire: "rof", rld: "reload", ammo: "clip", magazine: "clip",
    special: "qualities", specials: "qualities", special_qualities: "qualities", special_rules: "qualities",
  });
  // `Type` is the class in some tables and the damage type in others.
  if "type" in row {
    let field = if damage_type_named(row["type"]) != () { "damage_type" } else { "class" };
    if printed_dash(row["type"]) { row.remove("type"); }
    else if !(field in row) { row[field] = row.remove("type"); }
  }

  if "rof" in row { row += fire_modes(row.remove("rof")); }
  if "damage_type" in row { row.damage_type = damage_type_named(row.damage_type) ?? row.damage_type; }
  if "class" in row && "damage" in row && "sb" in row.damage.to_lower() {
    if !printed_dash(row["class"]) && !("melee" in row["class"].to_lower()) {
      throw `only a Melee weapon adds the Strength bonus, and this is ${row["class"]}: take SB out of ${row.damage}`;
    }
  }
  if "damage" in row { row += damage_and_type(row.damage); }
  if "reload" in row { row.reload = half_actions(row.reload); }
  if "range" in row { row.range = range_in_metres(row.range); }
  if "hands" in row { row.two_handed = takes_both_hands(row.remove("hands")); }
  // A blade that can be thrown is still a melee weapon.
  if "class" in row && "melee" in row["class"].to_lower() {
    if "thrown" in row["class"].to_lower() {
      row.qualities = if "qualities" in row && !printed_dash(row.qualities) { `${row.qualities}, Throwable` }
        else { "Throwable" };
    }
    row["class"] = "Melee";
  }
  row
}

fn import_character(row) {
  renamed(row, #{
    weapon_skill: "ws", ballistic_skill: "bs", s: "strength", str: "strength", t: "toughness", ag: "agility",
    agi: "agility", int: "intelligence", per: "perception", wp: "willpower", fel: "fellowship", w: "wounds",
    ap: "armour", armor: "armour",
  })
}

fn import_armour(row) {
  row = renamed(row, #{
    ap: "points", armour_points: "points", locations: "covers", locations_covered: "covers", max_ag: "max_agility",
  });
  if "covers" in row {
    let parts = row.covers.to_lower();
    parts.replace("arms", "arm");
    parts.replace("legs", "leg");
    row.covers = if parts == "all" { "Head, Arm, Body, Leg" } else { parts };
  }
  row
}

// The row with each printed heading changed to its field, unless another column has that field already.
fn renamed(row, fields) {
  for heading in fields.keys() {
    if heading in row && !(fields[heading] in row) { row[fields[heading]] = row.remove(heading); }
  }
  row
}

fn printed_dash(text) { text in ["", "-", "--", "–", "—", "−"] || text.to_lower() in ["n/a", "none"] }

fn squeezed(text) {
  text.replace(" ", "");
  text.to_lower()
}

// S/3/– is a single shot, a burst of three and no full auto.
fn fire_modes(rate) {
  if printed_dash(rate) { return #{}; }
  let modes = squeezed(rate).split("/");
  if modes == ["s"] { modes += ["-", "-"]; }
  if modes.len() != 3 || !(modes[0] in ["s", "1"] || printed_dash(modes[0])) {
    throw `the rate of fire ${rate} should look like S/3/10 or S/-/-`;
  }
  #{ single: !printed_dash(modes[0]), semi: modes[1], full: modes[2] }
}

fn damage_type_named(text) {
  let types = #{ e: "Energy", x: "Explosive", i: "Impact", r: "Rending" };
  for letter in types.keys() {
    if squeezed(text) in [letter, types[letter].to_lower()] { return types[letter]; }
  }
}

// 1d10+4 R is Rending. The +SB that some tables print is added by the rules.
fn damage_and_type(printed) {
  let damage = squeezed(printed);
  for noise in ["+sb", "(", ")"] { damage.replace(noise, ""); }
  for ending in ["energy", "explosive", "impact", "rending", "e", "x", "i", "r"] {
    let length = damage.len() - ending.len();
    if length > 0 && damage.ends_with(ending) && damage[length - 1] in "0123456789" {
      return #{ damage: damage.sub_string(0, length), damage_type: damage_type_named(ending) };
    }
  }
  #{ damage: if "sb" in printed.to_lower() { damage } else { printed } }
}

// Half is 1, Full is 2 and 2 Full is 4. A bare number counts Half Actions already.
fn half_actions(printed) {
  let time = squeezed(printed);
  for noise in ["actions", "action"] { time.replace(noise, ""); }
  if time == "half" || time == "½" { return 1; }
  if time == "full" { return 2; }
  let rounds = counted_in(time, "full");
  if rounds == () { printed } else { 2 * rounds }
}

fn takes_both_hands(hands) {
  if squeezed(hands) in ["2", "two", "2h"] { return true; }
  if squeezed(hands) in ["1", "one", "1h"] || printed_dash(hands) { return false; }
  throw `the number of hands should be 1 or 2, not ${hands}`;
}

// A range of 0 stands for the usual throw, SB × 3.
fn range_in_metres(printed) {
  let range = squeezed(printed);
  for times in ["×", "*"] { range.replace(times, "x"); }
  if range in ["sbx3", "sbx3m", "3xsb"] { return 0; }
  let kilometres = counted_in(range, "km");
  if kilometres == () { printed } else { 1000 * kilometres }
}

// The number before a unit, or () if the text is anything else.
fn counted_in(text, unit) {
  let digits = text.sub_string(0, text.len() - unit.len());
  if digits == "" || !text.ends_with(unit) { return; }
  for digit in digits.chars() {
    if !(digit in "0123456789") { return; }
  }
  parse_int(digits)
}
