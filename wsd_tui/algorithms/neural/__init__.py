from wsd_tui.core.algorithm import Algorithm

ALGORITHMS: tuple[Algorithm, ...] = ()
