// Deals hits out one at a time: to the target, then to each bystander within `spread` metres, nearest first.
// Returns the bystanders' shares, in the order of `distances`; the target keeps the rest.
fn deal_hits(hits, distances, spread) {
    let queue = ["target"];
    for metres in 0..=spread {
        for (distance, bystander) in distances {
            if distance == metres { queue.push(bystander); }
        }
    }

    let shares = distances.map(|distance| 0);
    for dealt in 0..hits {
        let taker = queue[dealt % queue.len()];
        if taker != "target" { shares[taker] += 1; }
    }
    shares
}
