use pdf_extract::{Document, Object, Stream, dictionary};
use proptest::prelude::*;

use super::*;

/// A page for each content stream. `/Loop Do` draws a form that draws itself.
fn pdf(pages: &[&str]) -> Vec<u8> {
    let mut document = Document::with_version("1.5");
    let tree = document.new_object_id();
    let font =
        document.add_object(dictionary! {"Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica"});
    let form = document.add_object(Stream::new(dictionary! {"Subtype" => "Form"}, b"/Loop Do".to_vec()));
    let kids = pages.iter().map(|page| {
        let contents = document.add_object(Stream::new(dictionary! {}, page.as_bytes().to_vec()));
        Object::from(
            document.add_object(dictionary! {"Type" => "Page", "Parent" => tree, "Contents" => contents}),
        )
    });
    let node = dictionary! {
        "Kids" => kids.collect::<Vec<_>>(), "Type" => "Pages", "Count" => pages.len() as i64,
        "MediaBox" => [0, 0, 595, 842].map(Object::from).to_vec(),
        "Resources" => dictionary! {"Font" => dictionary! {"F" => font}, "XObject" => dictionary! {"Loop" => form}},
    };
    document.objects.insert(tree, node.into());
    let catalogue = document.add_object(dictionary! {"Type" => "Catalog", "Pages" => tree});
    document.trailer.set("Root", catalogue);
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

const PAGE: &str = "BT /F 12 Tf 50 700 Td (The bridge opened in 1931.) Tj ET";

#[test]
fn a_pdf_keeps_its_page_numbers_and_a_bad_page_costs_only_itself() {
    let read =
        parse(&pdf(&["/Loop Do", PAGE, "BT /Missing 12 Tf (x) Tj ET", PAGE]), Path::new("a.PDF")).unwrap();
    assert_eq!(read.value, [2, 4].map(|page| (Some(page), "The bridge opened in 1931.".to_owned())));
    assert_eq!(read.warnings, ["a.PDF: these pages could not be read: 1, 3"]);
}

#[test]
fn a_file_without_text_is_refused_with_its_cause() {
    for (bytes, name, cause) in [
        (pdf(&[""]), "scan.pdf", "A scan needs text recognition"),
        (pdf(&[PAGE])[..200].to_vec(), "half.pdf", "not a whole PDF"),
        (b" \n---\n".to_vec(), "empty.md", "it holds no text"),
        ([&b"PK\x03\x04"[..], &[0; 40]].concat(), "zip.txt", "it is not text"),
    ] {
        let error = parse(&bytes, Path::new(name)).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
}

#[test]
fn headings_join_their_paragraphs_and_broken_lines_are_mended() {
    let text = "# Town\n\n## Bridge\n\nIt is **old**.\nVery old.\n\n## 大桥\n大桥建于一九\n三一年。\n";
    assert_eq!(passages(text), ["Town: Bridge: It is old. Very old.", "大桥: 大桥建于一九三一年。"]);
}

#[test]
fn a_web_page_gives_its_text_without_scripts_styles_and_navigation() {
    let page = r#"<title>Town</title><style>p { top: 0 }</style><nav><nav>Home</nav>Shop</nav>
        <div role=navigation><div>Menu</div>More</div><script>if (a<b) write("<p>Hi")</script><svg/><input hidden>
        <H1>Bridge</H1><p>It is <b>o</b>ld &amp;

long.<br>Very&#27;old.<!-- no --><table><tr><td>1931<td>大桥"#;
    assert_eq!(
        parse_html(page.as_bytes()),
        [(None, "Bridge: It is old & long. Very old. 1931 大桥".to_owned())]
    );
    let nested = format!("{}Deep.", "<div>".repeat(200_000));
    assert_eq!(parse_html(nested.as_bytes()), [(None, "Deep.".to_owned())]);
}

#[test]
fn a_folder_is_listed_in_order_and_says_what_it_left_out() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    for name in ["c.TXT", "b/a.pdf", ".hidden.md", "photo.png"] {
        fs::write(folder.path().join(name), "x").unwrap();
    }
    let found = list(folder.path()).unwrap();
    assert_eq!(found.value, ["b/a.pdf", "c.TXT"].map(|name| folder.path().join(name)));
    assert!(found.warnings.len() == 1 && found.warnings[0].ends_with("photo.png"), "{:?}", found.warnings);
    assert!(list(&folder.path().join("gone")).unwrap_err().to_string().contains("cannot read"));
}

proptest! {
    #[test]
    fn passages_are_short_and_lose_no_letter(text in "[a-z大桥.。 \n]{0,2000}") {
        let letters = |text: &str| text.chars().filter(|character| character.is_alphabetic()).collect::<String>();
        let passages = passages(&text);
        prop_assert_eq!(letters(&passages.concat()), letters(&text));
        prop_assert!(passages.iter().all(|passage| estimate_tokens(passage) <= PASSAGE_TOKENS + 2));
    }

    #[test]
    fn a_damaged_pdf_gives_text_or_names_its_file(place in 0.0..1.0, byte: u8) {
        let mut bytes = pdf(&[PAGE]);
        let at = (place * bytes.len() as f64) as usize;
        bytes[at] = byte;
        match parse(&bytes, Path::new("a.pdf")) {
            Ok(read) => prop_assert!(!read.value.is_empty()),
            Err(error) => prop_assert!(error.to_string().contains("a.pdf")),
        }
    }
}
