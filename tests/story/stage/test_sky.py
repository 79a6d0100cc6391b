from campaign.story.stage.panels import STAGE_CLEARED
from campaign.table.clock import Clock
from campaign.table.play import GM_ALONE
from tests.cast import playing


def test_the_sky_follows_the_clock(table):
    def sky_at(hour):
        with playing(table.gm.seat) as play:
            play.change(Clock.current(), now=(24 + hour) * 3600)
            play.tell(STAGE_CLEARED(), GM_ALONE)
        return tuple(table.ilan.section("sky").values())

    # The sun is up from 6:00 to 20:00, so it is highest at 13:00, and the moon at 1:00.
    assert sky_at(6) == ("sky-dawn", True, 14, 44)
    assert sky_at(13) == ("sky-day", True, 50, 20)
    assert sky_at(20) == ("sky-dusk", False, 14, 44)
    assert sky_at(25) == ("sky-night", False, 50, 20)
