import ipywidgets
from ipywidgets.widgets.widget import _instances as live_widgets

from binairo_lab.core.errors import InputError
from binairo_lab.core.grid import empty_grid
from binairo_lab.widgets.app import App
from binairo_lab.widgets.board import Board


class Sample(App):
    def __init__(self):
        super().__init__()
        self.board = Board()
        self.board.show(empty_grid(4, 4))
        self.set_body(ipywidgets.HBox([self.board, ipywidgets.Button()]))

    def picture(self):
        return self.board.picture()


def test_closing_an_app_closes_all_that_it_holds():
    before = set(live_widgets)
    Sample().close()
    assert set(live_widgets) == before


def test_an_app_carries_a_picture_for_readers_without_a_kernel():
    data, _ = Sample()._repr_mimebundle_()
    assert set(data) == {"text/plain", "image/png", "application/vnd.jupyter.widget-view+json"}


def test_an_error_in_a_callback_is_shown_as_text():
    def fail():
        raise InputError("<b> is no grid.")

    app = Sample()
    app.guarded(fail)()
    assert "&lt;b&gt; is no grid." in app.children[0].html
