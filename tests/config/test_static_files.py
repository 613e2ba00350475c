from config.management.commands.serve import collect_static_files


def test_a_restart_collects_the_files_again_only_if_one_has_changed(settings, tmp_path):
    source, collected = tmp_path / "source" / "a.txt", tmp_path / "static" / "a.txt"
    source.parent.mkdir()
    source.write_text("one")
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [source.parent], collected.parent
    collect_static_files()
    assert collected.read_text() == "one"

    collected.write_text("untouched")
    collect_static_files()
    assert collected.read_text() == "untouched"

    source.write_text("three")
    collect_static_files()
    assert collected.read_text() == "three"

    source.rename(source.with_name("b.txt"))
    collect_static_files()
    assert not collected.exists()
