//! Finding files, refusing bad ones, and painting scenes.

use std::fs;

use image::{ImageFormat, Rgba};
use tempfile::TempDir;

use super::*;
use crate::diagnostic::Language;
use crate::game::{Color, Visual};

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
const GREEN: Rgba<u8> = Rgba([0, 255, 0, 255]);
const BLUE: Rgba<u8> = Rgba([0, 0, 255, 255]);

fn encoded(width: u32, height: u32, color: Rgba<u8>, format: ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    RgbaImage::from_pixel(width, height, color).write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn png(width: u32, height: u32, color: Rgba<u8>) -> Vec<u8> {
    encoded(width, height, color, ImageFormat::Png)
}

/// A project whose `assets` folder has these files.
fn project(files: &[(&str, Vec<u8>)]) -> (TempDir, Assets) {
    let project = tempfile::tempdir().unwrap();
    let folder = project.path().join("assets");
    fs::create_dir(&folder).unwrap();
    for (name, bytes) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), bytes).unwrap();
    }
    (project, Assets::on_disk(folder))
}

fn warnings(assets: &Assets) -> Vec<String> {
    assets.take_warnings().iter().map(|words| words.get(Language::English).to_owned()).collect()
}

#[test]
fn names_may_be_loosely_written() {
    let files = [("Ñandú rojo.png", png(1, 1, RED)), ("a/ave.png", png(1, 1, GREEN)), ("b/ave.png", png(1, 1, BLUE))];
    let (_project, assets) = project(&files);
    let color = |name| assets.picture(name).map(|picture| *picture.get_pixel(0, 0));
    assert_eq!(color("ñandú ROJO.PNG"), Some(RED));
    assert_eq!(color("N\u{303}andu\u{301} rojo.png"), Some(RED));
    assert_eq!(color("ave.png"), Some(GREEN));
    assert_eq!(color("b\\ave.png"), Some(BLUE));
    assert_eq!(color("./assets/b/ave.png"), Some(BLUE));
    assert_eq!(warnings(&assets), [""; 0]);
}

#[test]
fn nothing_outside_the_folder_is_read() {
    let (project, assets) = project(&[("../secret.png", png(1, 1, RED))]);
    let secret = project.path().join("secret.png");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, project.path().join("assets/link.png")).unwrap();
        std::os::unix::fs::symlink(project.path(), project.path().join("assets/up")).unwrap();
    }
    for name in ["../secret.png", secret.to_str().unwrap(), "link.png", "up/secret.png"] {
        assert!(assets.image(name).is_none(), "{name}");
    }
}

#[test]
fn a_name_may_be_a_path_from_the_projects_root_and_no_further() {
    let (outer, _) =
        project(&[("img/a.png", png(1, 1, RED)), (".git/a.png", png(1, 1, RED)), ("../b.png", png(1, 1, RED))]);
    let root = outer.path().join("assets");
    let assets = Assets::on_disk(root.join("assets")).or_under(&root);
    let outside = outer.path().join("b.png");
    let names = ["img/a.png", "./img\\a.png", "wko.png", "a.png", ".git/a.png", "../b.png", outside.to_str().unwrap()];
    assert_eq!(names.map(|name| assets.picture(name).is_some()), [true, true, true, false, false, false, false]);
}

#[test]
fn a_missing_picture_names_who_asked_for_it_and_is_found_once_added() {
    let (project, assets) = project(&[]);
    let ghost = Visual { kind: Some(crate::source::Symbol::new("ghost")), ..showing("boo.png", 0.0, 0.0) };
    assets.check(&Scene { visuals: vec![showing("", 0.0, 0.0), ghost], ..Scene::default() });
    assert_eq!(warnings(&assets), ["\"boo.png\", asked for by ghost.image(), is not in the folder assets"]);
    assert!(assets.picture("boo.png").is_none() && !assets.take_arrival());
    fs::write(project.path().join("assets/boo.png"), png(1, 1, RED)).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(1100));
    assert!(assets.take_arrival() && assets.picture("boo.png").is_some());
}

#[test]
fn the_format_is_told_by_the_bytes() {
    let (_project, assets) = project(&[("a.png", encoded(1, 1, RED, ImageFormat::Gif)), ("b.mp3", b"OggS".to_vec())]);
    assert_eq!(assets.image("a.png").unwrap().media_type, "image/gif");
    assert_eq!(assets.sound("b.mp3").unwrap().media_type, "audio/ogg");
    assert!(assets.sound("a.png").is_none());
}

#[test]
fn each_bad_file_is_warned_of_once() {
    let (_project, assets) = project(&[("pepita.png", png(1, 1, RED)), ("roto.png", b"<html>".to_vec())]);
    for name in ["pepita.jpg", "roto.png", "pepita.jpg", "roto.png", Scene::DEFAULT_GROUND] {
        assert!(assets.image(name).is_none() && assets.picture(name).is_none());
    }
    let missing = "\"pepita.jpg\" is not in the folder assets. Did you mean \"pepita.png\"?";
    assert_eq!(warnings(&assets), [missing, "\"roto.png\" is damaged, or its format is not supported"]);
}

#[test]
fn an_image_is_measured_before_it_is_decoded() {
    let claiming = |width: u16, height: u16| {
        let mut gif = encoded(1, 1, RED, ImageFormat::Gif);
        gif[6..8].copy_from_slice(&width.to_le_bytes());
        gif[8..10].copy_from_slice(&height.to_le_bytes());
        gif
    };
    let (_project, assets) = project(&[("under.gif", claiming(8192, 8192)), ("over.gif", claiming(8192, 8193))]);
    assert!(assets.image("under.gif").is_some());
    assert!(assets.picture("over.gif").is_none());
    assert_eq!(warnings(&assets), ["\"over.gif\" is 8192 × 8193 pixels, over the limit of 64 megapixels"]);
}

#[test]
fn a_file_is_weighed_before_it_is_read() {
    let (project, assets) = project(&[("long.ogg", b"OggS".to_vec())]);
    let file = fs::File::options().write(true).open(project.path().join("assets/long.ogg")).unwrap();
    file.set_len(MAX_FILE_BYTES).unwrap();
    assert!(assets.sound("long.ogg").is_some());
    file.set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(assets.sound("long.ogg").is_none());
    assert_eq!(warnings(&assets), ["\"long.ogg\" is over the limit of 64 MiB"]);
}

fn painted(visuals: Vec<Visual>) -> RgbaImage {
    let files = [("grass.png", png(3, 3, GREEN)), ("tall.png", png(40, 80, RED)), ("dot.png", png(10, 10, BLUE))];
    let (_project, assets) = project(&files);
    let scene = Scene { width: 4, height: 3, cell_size: 40, ground: "grass.png".into(), visuals, ..Scene::default() };
    image::load_from_memory(&Screenshot::take(&scene, &assets).unwrap().file).unwrap().into_rgba8()
}

fn showing(image: &str, x: f64, y: f64) -> Visual {
    Visual { x, y, image: Some(image.into()), ..Visual::default() }
}

#[test]
fn images_keep_their_size_from_the_lower_left_corner_of_their_cell() {
    let far_off = showing("tall.png", -1e18, 1e300);
    let picture = painted(vec![showing("tall.png", 1.0, 0.0), showing("dot.png", 1.0, 0.0), far_off]);
    assert_eq!(picture.dimensions(), (160, 120));
    let colors =
        [(39, 119), (40, 119), (49, 110), (50, 110), (79, 40), (79, 39)].map(|(x, y)| *picture.get_pixel(x, y));
    assert_eq!(colors, [GREEN, BLUE, BLUE, RED, RED, GREEN]);
}

#[test]
fn a_missing_image_shows_a_placeholder_on_its_cell() {
    let picture = painted(vec![showing("nothing.png", 3.0, 2.0)]);
    assert_eq!([*picture.get_pixel(128, 8), *picture.get_pixel(119, 8)], [Rgba([214, 51, 132, 255]), GREEN]);
}

#[test]
fn text_is_centred_on_its_cell_in_its_color() {
    let text_color = Some(Color(RED.0));
    let picture = painted(vec![Visual { x: 1.0, y: 1.0, text: Some("HH".into()), text_color, ..Visual::default() }]);
    let inked: Vec<_> = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] > 200).collect();
    assert!(inked.len() > 20 && inked.iter().all(|(x, y, _)| (50..70).contains(x) && (50..70).contains(y)));
}

#[test]
fn speech_stays_on_the_board_and_over_later_visuals() {
    let speaker = Visual { x: 3.0, y: 2.0, says: Some("hola".into()), ..Visual::default() };
    let picture = painted(vec![speaker, showing("tall.png", 3.0, 0.0)]);
    assert_eq!(*picture.get_pixel(156, 64), Rgba([255; 4]));
}
