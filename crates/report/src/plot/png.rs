//! SVG in pixels. Only this needs fonts, and they are looked for when it first does.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, FaceInfo, Stretch, Style};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver, FontdbResolver};

use super::backend::FONTS;
use crate::limits::LONGEST_SIDE;

/// Pixels for each of the SVG's, which keeps text sharp on dense screens.
const ZOOM: f32 = 2.0;

/// The system's fonts, in the order in which to try them for a character.
static SYSTEM_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut system = Database::new();
    system.load_system_fonts();
    Arc::new(best_first(&system))
});

pub struct Png {
    pub bytes: Vec<u8>,
    /// The characters that no font of this machine has. They show as boxes.
    pub missing: String,
}

#[derive(Debug, thiserror::Error)]
pub enum PngError {
    #[error("a PNG needs a font, and this machine has none: install one, or ask for an SVG")]
    NoFonts,
    #[error("cannot draw the PNG: {0}")]
    Drawing(String),
}

/// Fails where a PNG would have no text.
pub fn require_fonts() -> Result<(), PngError> {
    if SYSTEM_FONTS.is_empty() { Err(PngError::NoFonts) } else { Ok(()) }
}

fn best_first(system: &Database) -> Database {
    let mut faces: Vec<&FaceInfo> = system.faces().collect();
    faces.sort_by_cached_key(|face| {
        let is_called = |family: &&str| face.families.iter().any(|(name, _)| name == family);
        let rank = FONTS.iter().position(is_called).unwrap_or(FONTS.len());
        let unusual = (face.style != Style::Normal, face.stretch != Stretch::Normal);
        (unusual, rank, face.weight.0.abs_diff(400), face.post_script_name.clone())
    });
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

pub fn render(svg: &str) -> Result<Png, PngError> {
    require_fonts()?;
    let failed = |cause: &dyn ToString| PngError::Drawing(cause.to_string());
    let system = FontdbResolver::new(|| SYSTEM_FONTS.clone());
    let fonts = Fonts { system, missing: Mutex::default() };
    let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| failed(&error))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let zoom = ZOOM.min(LONGEST_SIDE / width.max(height));
    let mut pixmap = Pixmap::new((width * zoom) as u32, (height * zoom) as u32)
        .ok_or_else(|| failed(&"it is too large"))?;
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixmap.as_mut());
    let missing = fonts.missing.lock().map(|missing| missing.iter().collect()).unwrap_or_default();
    Ok(Png { bytes: pixmap.encode_png().map_err(|error| failed(&error))?, missing })
}
