//! Where each person stands on the map. Follows pull people together, and everybody pushes the others away.

use kith_core::{base::seed::Seed, record::network::Edge};

/// Each person is pushed by so many others in a step, who stand for all. So a step costs as much as there are people and
/// follows, and not as much as there are pairs.
const SAMPLED: usize = 12;
/// Steps are cut down to the fewest so that a large network takes about this many pushes and pulls.
const WORK: usize = 25_000_000;
const STEPS: [usize; 2] = [40, 400];
/// Keeps groups that nothing connects on the map.
const GRAVITY: f32 = 0.6;

/// From 0 to 1 across and down. Equal networks get equal places.
pub fn layout(people: usize, follows: &[Edge]) -> Vec<[f32; 2]> {
    let seed = Seed::new(0).of("layout");
    let mut places: Vec<_> = (0..people as u64)
        .map(|seat| [0, 1].map(|axis| seed.at(seat).at(axis).unit() as f32 - 0.5))
        .collect();
    let steps = (WORK / (people * SAMPLED + follows.len() + 1)).clamp(STEPS[0], STEPS[1]);
    let sampled = SAMPLED.max(people.min(200_000 / people.max(1))).min(people.saturating_sub(1));
    let degree = (2 * follows.len()) as f32 / people.max(1) as f32;
    let (pull, push) = (40.0 / degree.max(1.0), 0.15 / sampled.max(1) as f32);
    for step in 0..steps {
        let mut forces: Vec<_> = places.iter().map(|[x, y]| [-GRAVITY * x, -GRAVITY * y]).collect();
        for (seat, force) in forces.iter_mut().enumerate() {
            let first = seed.at(step as u64).at(seat as u64).below(people - 1);
            for other in (0..sampled).map(|nth| (seat + 1 + (first + nth) % (people - 1)) % people) {
                let (x, y) = (places[seat][0] - places[other][0], places[seat][1] - places[other][1]);
                let strength = push / (x * x + y * y + 1e-4);
                *force = [force[0] + strength * x, force[1] + strength * y];
            }
        }
        for &[a, b] in follows {
            let (a, b) = (a as usize, b as usize);
            let (x, y) = (places[b][0] - places[a][0], places[b][1] - places[a][1]);
            // A long follow pulls no harder than one of middling length, so that a few do not fold the map.
            let strength = pull / (1.0 + 8.0 * (x * x + y * y).sqrt());
            forces[a] = [forces[a][0] + strength * x, forces[a][1] + strength * y];
            forces[b] = [forces[b][0] - strength * x, forces[b][1] - strength * y];
        }
        let longest = 0.1 * (1.0 - step as f32 / steps as f32).powi(2) + 0.001;
        for (place, [x, y]) in places.iter_mut().zip(forces) {
            let share = (longest / (x * x + y * y).sqrt()).min(0.03);
            *place = [place[0] + share * x, place[1] + share * y];
        }
    }
    let [across, down] = [0, 1].map(|axis| {
        places
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), place| (low.min(place[axis]), high.max(place[axis])))
    });
    let size = (across.1 - across.0).max(down.1 - down.0).max(1e-6);
    let scaled =
        |at: f32, (low, high): (f32, f32)| ((0.5 + (at - (low + high) / 2.0) / size) * 1e4).round() / 1e4;
    places.into_iter().map(|[x, y]| [scaled(x, across), scaled(y, down)]).collect()
}

#[test]
fn groups_stand_apart_and_any_network_fits_the_map() {
    let pairs = (0..20).flat_map(|a| (0..20).map(move |b| [a, b]));
    let places = layout(20, &Vec::from_iter(pairs.filter(|[a, b]| a != b && a % 2 == b % 2)));
    let distance = |a: usize, b: usize| (places[a][0] - places[b][0]).hypot(places[a][1] - places[b][1]);
    assert!(
        (2..20).step_by(2).all(|own| distance(0, own) < distance(0, own + 1) && distance(0, own) > 0.005),
        "{places:?}"
    );
    assert_eq!(layout(1, &[]), [[0.5, 0.5]]);
    assert!(layout(3, &[[0, 1]]).iter().chain(&places).flatten().all(|at| (0.0..=1.0).contains(at)));
}
