//! The benchmark's hard questions are solved as they are written, in few states.

use serde_json::Value as Json;

use crate::support::{check_all, houserule, root};

#[test]
fn hard_questions_have_their_means() {
    let questions: Vec<Json> =
        serde_yaml::from_str(include_str!("../../benches/hard/questions.yaml")).unwrap();
    let quick = questions
        .into_iter()
        .filter(|question| question["slow_in_debug"] != true);
    let named = quick.map(|question| (question["name"].to_string(), question));
    check_all(named, |name, question| {
        let folder = format!("{}/benches/hard/", root().display());
        let pack = question["pack"]
            .as_str()
            .map(|pack| pack.replace("./", &folder));
        let mut args = vec!["odds", "--json", "--max-states", "100000"];
        args.extend(pack.iter().flat_map(|pack| ["-p", pack]));
        args.push(question["program"].as_str().unwrap());
        let answer: Json = serde_json::from_str(&houserule(&args).ok()).unwrap();
        let [found, mean] =
            [&answer["results"][0], &question].map(|it| it["mean"].as_f64().unwrap());
        assert!((found - mean).abs() < 1e-8, "{name}: {found}");
    });
}
