//! Loads the primer and a house rule from memory, and rolls an attack: `cargo run --example embed`.

use houserule::{Draw, Engine, MemoryPacks, Problems};

const HOUSE_RULE: &str = "
## Every hit does 2 more damage.
quality Brutal {
  on wound.damage { damage += 2 }
}";

fn main() -> Result<(), Problems> {
    let files = MemoryPacks::new()
        .with("primer/primer.rules", include_str!("primer/primer.rules"))
        .with("primer/armoury.yaml", include_str!("primer/armoury.yaml"))
        .with("primer/hooks.rhai", include_str!("primer/hooks.rhai"))
        .with("house.rules", HOUSE_RULE);
    let engine = Engine::loader()
        .pack("primer")
        .pack("house.rules")
        .load_from(&files)?;

    let attack = "attack(Trooper, Chainsword + Brutal, Ogre).damage";
    let rolled = engine.roll(attack, Draw::Faces(vec![12, 50, 2, 9]))?;
    print!("{rolled}");
    assert_eq!(rolled.number(), Some(8));

    // A mistake comes back as data: a code, a place and what to try.
    if let Err(problems) = engine.roll("attack(Trooper, Chainsaw, Ogre)", Draw::Seed(1)) {
        for problem in problems.iter() {
            println!("{}: {}", problem.code(), problem.message());
        }
    }
    Ok(())
}
