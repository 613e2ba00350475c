from tests.browser import acts
from tests.browser.acts import CALM


def test_shots(open_page, stage):
    s = stage("cosmetic_scenes.dressed")
    p = open_page(s["shopper"], **CALM)
    p.set_viewport_size({"width": 1280, "height": 760})
    for k in ("dice", "cups", "felts", "faces"):
        p.goto(f"/shop/{k}/")
        p.screenshot(path=f"/tmp/shopshots/d-{k}.png", full_page=True)
    p.set_viewport_size({"width": 390, "height": 664})
    for i, k in enumerate(
        ("/shop/", "/shop/dice/", "/shop/dice/ruby/", "/shop/felts/blossom/", s["dice"])
    ):
        p.goto(k)
        p.wait_for_timeout(300)
        p.screenshot(path=f"/tmp/shopshots/p{i}.png")
    p = open_page(s["host"], **CALM)
    p.set_viewport_size({"width": 390, "height": 664})
    p.goto(s["dudo"])
    acts.wait_for_table(p)
    p.screenshot(path="/tmp/shopshots/p5.png")
    p.set_viewport_size({"width": 320, "height": 568})
    for i, k in enumerate(("/shop/faces/", "/shop/faces/dragon/")):
        p.goto(k)
        p.screenshot(path=f"/tmp/shopshots/p{6 + i}.png")
