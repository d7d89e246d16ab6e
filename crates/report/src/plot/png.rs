//! SVG in pixels. Only this needs fonts, and they are looked for when it first does.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, FaceInfo, Stretch, Style};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver, FontdbResolver};

use super::svg::FONTS;
use crate::limits::LONGEST_SIDE;

/// Pixels for each of the SVG's, which keeps text sharp on dense screens.
const ZOOM: f32 = 2.0;

/// The system's fonts, in the order in which to try them for a character.
static SYSTEM_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut system = Database::new();
    system.load_system_fonts();
    Arc::new(best_first(&system))
});

/// A picture in pixels.
pub struct Png {
    /// The content of a PNG file.
    pub bytes: Vec<u8>,
    /// The characters that no font of this machine has. They show as boxes.
    pub missing: String,
}

/// Why a picture could not be drawn in pixels.
#[derive(Debug, thiserror::Error)]
pub enum PngError {
    /// No font is installed, so the picture would have no text.
    #[error("a PNG needs a font, and this machine has none: install one, or ask for an SVG")]
    NoFonts,
    /// Drawing or encoding failed, for this reason.
    #[error("cannot draw the PNG: {0}")]
    Drawing(String),
}

/// Fails where a PNG would have no text.
pub fn require_fonts() -> Result<(), PngError> {
    if SYSTEM_FONTS.is_empty() { Err(PngError::NoFonts) } else { Ok(()) }
}

/// The same faces in the order in which to try them.
fn best_first(system: &Database) -> Database {
    let mut faces: Vec<&FaceInfo> = system.faces().collect();
    faces.sort_by_cached_key(|face| rank(face));
    let mut sorted = Database::new();
    // This is what is used where none of the families that the SVG names is installed.
    if let Some((family, _)) = faces.first().and_then(|face| face.families.first()) {
        sorted.set_sans_serif_family(family);
    }
    for face in faces {
        sorted.push_face_info(face.clone());
    }
    sorted
}

/// Lower is better: upright faces of normal width, then the order of [`FONTS`], then the weight
/// that is nearest to regular. The name settles ties in the same way on every run.
fn rank(face: &FaceInfo) -> impl Ord + use<> {
    let family = FONTS.iter().position(|font| face.families.iter().any(|(name, _)| name == font));
    (
        face.style != Style::Normal,
        face.stretch != Stretch::Normal,
        family.unwrap_or(FONTS.len()),
        face.weight.0.abs_diff(400),
        face.post_script_name.clone(),
    )
}

/// Fonts that remember which characters they lacked.
struct Fonts {
    system: FontdbResolver,
    missing: Mutex<BTreeSet<char>>,
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.system.select_font(font)
    }

    fn select_fallback(&self, c: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let found = self.system.select_fallback(c, font, used);
        if let (None, Ok(mut missing)) = (found, self.missing.lock()) {
            missing.insert(c);
        }
        found
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.system.load(key)
    }
}

/// Draws the SVG at twice its size, or smaller if a side would be too long.
pub fn render(svg: &str) -> Result<Png, PngError> {
    require_fonts()?;
    let system = FontdbResolver::new(|| SYSTEM_FONTS.clone());
    let fonts = Fonts { system, missing: Mutex::default() };
    let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(failed)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let zoom = ZOOM.min(LONGEST_SIDE / width.max(height));
    let mut pixmap = Pixmap::new((width * zoom) as u32, (height * zoom) as u32)
        .ok_or_else(|| failed("it is too large"))?;
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixmap.as_mut());
    let missing = fonts.missing.lock().map(|missing| missing.iter().collect()).unwrap_or_default();
    Ok(Png { bytes: pixmap.encode_png().map_err(failed)?, missing })
}

fn failed(cause: impl ToString) -> PngError {
    PngError::Drawing(cause.to_string())
}
