//! Loading and saving cases.

use knightcheck::distance_map::DistanceMap;
use knightcheck::internal::{new_case, save_cases};
use knightcheck::reach::Reach;
use knightcheck::safe_squares::{Answer, Board, SafeSquares};
use knightcheck::{Corpus, Problem};
use std::fs;

fn ids<P: Problem>(path: impl AsRef<std::path::Path>) -> Result<Vec<String>, String> {
    Ok(Corpus::<P>::load([path])
        .map_err(|error| error.to_string())?
        .cases()
        .iter()
        .map(|case| case.id())
        .collect())
}

/// These files stand for those that users have saved. They must never be edited.
#[test]
fn files_of_format_1_open_whole() {
    let folder = "tests/fixtures/format-1";
    let corner = Corpus::<SafeSquares>::load([folder]).unwrap().cases()[0].clone();
    assert_eq!(
        (corner.id().as_str(), corner.why.as_str()),
        ("safe-squares/boards/corner", "A corner knight has two moves.")
    );
    assert_eq!((corner.input, corner.expected), (Board(1 << 56), Answer::Count(61)));
    let map = Corpus::<DistanceMap>::load([folder]).unwrap().cases()[0].clone();
    assert_eq!((map.input.to_string(), map.input.piece().to_string()), ("#..\nN..".into(), "+2,+1".into()));
    assert_eq!(map.expected.rows(), [[-1, -1, 1], [0, -1, -1]]);
    let journey = Corpus::<Reach>::load([folder]).unwrap().cases()[0].clone();
    assert_eq!(
        (journey.input.target(), journey.expected),
        ([10_i64.pow(18), -10_i64.pow(18)], 28 * 10_i128.pow(18))
    );
}

#[test]
fn a_folder_gives_every_case_file_below_it_and_no_broken_one_is_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let good = fs::read_to_string("tests/fixtures/format-1/boards.json").unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir(folder.path().join("deep")).unwrap();
    for name in ["b.JSON", "deep/challenge.json"] {
        write(name, &good);
    }
    for name in ["schema.json", "notes.txt", ".hidden.json"] {
        write(name, "not cases");
    }
    assert_eq!(
        ids::<SafeSquares>(&folder).unwrap(),
        ["safe-squares/challenge/corner", "safe-squares/b/corner"]
    );
    assert!(
        ids::<Reach>(&folder).unwrap_err().contains("empty")
            && ids::<Reach>(folder.path().join("b.JSON")).unwrap_err().contains("its problem is")
    );
    let twice = good.replace(
        "\"cases\": [",
        &format!("\"cases\": [{},", good.lines().find(|line| line.contains("corner")).unwrap()),
    );
    for (text, cause) in [
        (good.replace("\"safe-squares\"", "\"safe-square\""), "its problem is"),
        (good.replace("\"format\": 1", "\"format\": 2"), "newer"),
        (good.replace("\"format\": 1", "\"format\": 0"), "no format 0"),
        (good.replace("\"corner\"", "\"\""), "the name"),
        (good.replace("\"corner\"", "\"a/b\""), "the name"),
        (good.replace("61", "-1"), "not from 0 to 64"),
        (good.replace("61", "null"), "as a whole number"),
        (twice, "case 2: duplicate id"),
    ] {
        write("c.json", &text);
        assert!(ids::<SafeSquares>(&folder).unwrap_err().contains(cause), "{cause}");
    }
}

#[cfg(unix)]
#[test]
fn a_loop_of_folders_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(folder.path(), folder.path().join("again")).unwrap();
    assert!(ids::<SafeSquares>(&folder).unwrap_err().contains("nested past the limit"));
}

#[test]
fn saving_adds_only_new_inputs_under_free_names() {
    let folder = tempfile::tempdir().unwrap();
    let case = |board: u64| new_case::<SafeSquares>("x", "", Board(board), Answer::Count(61));
    let path = folder.path().join("found.json");
    assert_eq!(save_cases(&path, &[case(1), case(1)], &Default::default()), Ok(1));
    assert_eq!(save_cases(&path, &[case(1), case(128)], &Default::default()), Ok(1));
    assert_eq!(ids::<SafeSquares>(&path).unwrap(), ["safe-squares/found/x", "safe-squares/found/x-again"]);
    let pair = format!("[{}, 61]", serde_json::to_string(&Board(1)).unwrap());
    for pasted in [format!("[{pair}]"), pair] {
        fs::write(&path, pasted).unwrap();
        assert_eq!(
            (save_cases(&path, &[case(128)], &Default::default()), ids::<SafeSquares>(&path).unwrap().len()),
            (Ok(1), 2)
        );
    }
    assert!(
        knightcheck::internal::open_for_saving::<SafeSquares>(
            &folder.path().join("absent/found.json"),
            &Default::default()
        )
        .is_err()
            && knightcheck::internal::open_for_saving::<SafeSquares>(
                "absent.json".as_ref(),
                &Default::default()
            )
            .is_ok()
    );
}

#[test]
fn saving_keeps_every_byte_that_was_there() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("found.txt");
    let pair = format!("[{}, 61]", serde_json::to_string(&Board(1)).unwrap());
    let ours = fs::read_to_string("tests/fixtures/format-1/boards.json").unwrap();
    for data in [format!("{pair} // {}", "[x]".repeat(20)), format!("[{pair},]"), ours] {
        let before = [b"Caf\xe9 \xe2\x99\x9e\r\n", data.replace('\n', "\r\n").as_bytes()].concat();
        fs::write(&path, &before).unwrap();
        let case = new_case::<SafeSquares>("x", "", Board(128), Answer::Count(61));
        assert_eq!(
            (save_cases(&path, &[case], &Default::default()), ids::<SafeSquares>(&path).unwrap().len()),
            (Ok(1), 2)
        );
        let after = fs::read(&path).unwrap();
        let kept = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
        assert!(kept > 90 && after.ends_with(&before[kept..]));
    }
}
