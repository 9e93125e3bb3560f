from guardagent.training.corpus.own import passages


def test_a_text_folder_is_read_whatever_the_case_of_its_names(tmp_path):
    (tmp_path / "notes.md").mkdir()
    (tmp_path / "notes.md" / "A.TXT").write_text("Not this.")
    assert passages(tmp_path) == ["Not this."]
