import shutil
import threading
import time
from datetime import UTC, datetime, timedelta

from config.backups import automatic, reading, shelf
from tests.backups.installations import shelved, sql, succeeds
from tests.daphne_server import PATIENCE_SECONDS

DAY = timedelta(days=1)


def thinned_day_by_day(moments):
    kept = set()
    for moment in moments:
        kept = shelf.worth_keeping({*kept, moment}, shelf.KEPT[shelf.DAILY])
    return [f"{moment:%m-%d}" for moment in sorted(kept)]


def test_a_year_leaves_days_then_weeks_then_months():
    start = datetime(2026, 1, 1, tzinfo=UTC)
    assert thinned_day_by_day(start + DAY * n for n in range(365)) == [
        *("07-01", "08-01", "09-01", "10-01", "11-01", "12-01"),
        *("12-07", "12-14", "12-21"),
        *(f"12-{day}" for day in range(25, 32)),
    ]


def test_a_laptop_that_plays_twice_a_year_loses_none():
    start = datetime(2020, 1, 1, tzinfo=UTC)
    assert len(thinned_day_by_day(start + DAY * 180 * n for n in range(7))) == 7


def test_a_server_takes_the_days_backup_and_thins_the_rest(home, model, ilan):
    folder = home.data_folder / "backups"
    shutil.rmtree(folder)
    folder.mkdir()
    old = [folder / f"2020-03-{day:02}-120000-daily.veillee-backup" for day in range(1, 21)]
    not_ours = [
        folder / "the-finale.veillee-backup",
        folder / "2020-99-99-000000-daily.veillee-backup",
    ]
    for path in (*old, *not_ours, folder / ".veillee-draft-cut-short"):
        path.touch()
    sql(home.data_folder, "UPDATE django_migrations SET applied = '2020-01-01 00:00:00'")

    home.start()
    assert f"Latest daily backup: {old[-1]}" in home.log
    home.wait_until(lambda: len(list(folder.iterdir())) <= 12, home.process)
    [new] = set(folder.iterdir()) - {*old, *not_ours}
    assert [path.name[8:10] for path in old if path.exists()] == [
        *("01", "02", "09"),
        *("15", "16", "17", "18", "19", "20"),
    ]
    assert all(path.exists() for path in not_ours)
    with reading.opened(new) as backup:
        backup.check()
        assert backup.manifest.tables["campaign_campaign"].rows == 2


def test_one_is_due_each_day(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    today = shelf.new_path(shelf.DAILY)
    today.with_name(shelf.dated_name(shelf.DAILY, datetime.now(UTC) - DAY)).touch()
    shelf.new_path(shelf.BEFORE_UPGRADE).touch()
    assert automatic.is_due()
    today.touch()
    assert not automatic.is_due()


def test_a_server_left_running_takes_the_next_days(home, settings, monkeypatch):
    settings.DATA_DIR = home.data_folder
    monkeypatch.setattr(automatic, "LOOK_EVERY", timedelta(milliseconds=20))
    looked, is_due = threading.Event(), automatic.is_due
    monkeypatch.setattr(automatic, "is_due", lambda: is_due() or looked.set())
    [first] = shelved(home)
    daily = automatic.Daily(timedelta())
    daily.start()
    try:
        assert looked.wait(PATIENCE_SECONDS)
        first.rename(first.with_name(shelf.dated_name(shelf.DAILY, datetime.now(UTC) - DAY)))
        for _look in range(PATIENCE_SECONDS * 10):
            if not is_due():
                break
            time.sleep(0.1)
    finally:
        daily.stop()
    assert len(shelved(home)) == 2


def test_a_new_installation_has_nothing_to_keep(elsewhere):
    succeeds(elsewhere, "demo")
    assert shelved(elsewhere) == []
