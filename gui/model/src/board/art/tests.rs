use sower_rules::{Game, Side, Variant};

use super::marks::{Attention, Font, Mark, marks};
use super::palette::{Palette, Style};
use crate::board::geometry::{Geometry, Wanted};
use crate::board::piles::Piles;
use crate::board::scene::Scene;
use crate::board::shape::{Shape, point};
use crate::preferences::Orientation;

#[test]
fn every_pit_of_oware_shows_its_letter_and_its_digit_and_no_two_rows_of_text_collide() {
    let (variant, measure) = (Variant::Oware, |text: &str, font: Font| 0.6 * font.height * text.chars().count() as f64);
    let piles = Piles::after(&Game::new(variant.rules().start()), 0);
    let scene = Scene { variant, mover: Some(Side::South), names: Some(Default::default()), ..Scene::of(piles) };
    let palette = Palette::new(Style { is_high_contrast: true, ..Style::default() }, false, variant);
    for room in [point(320.0, 200.0), point(640.0, 230.0), point(360.0, 520.0), point(1200.0, 700.0)] {
        let geometry = Geometry::fit(Wanted::usual(6, Orientation::South), room);
        let texts = marks(&scene, &scene.piles, Attention::default(), geometry, palette, &measure)
            .into_iter()
            .filter_map(|mark| {
                let Mark::Text { text, font, centre, .. } = mark else { return None };
                Some((Shape::capsule(centre, point(measure(&text, font) / 2.0, 0.4 * font.height)), text))
            });
        let (places, texts): (Vec<_>, Vec<_>) = texts.unzip();
        let written = texts.concat();
        assert!("ABCDEFabcdef".chars().all(|letter| written.contains(letter)) && written.matches('6').count() == 2);
        for (nth, place) in places.iter().enumerate() {
            assert!(places[..nth].iter().all(|other| !other.overlaps(*place)), "{} in {room:?}", texts[nth]);
        }
    }
}
