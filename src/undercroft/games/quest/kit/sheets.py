def detail_panels(state, hero):
    return []


def topics(content):
    return []


def content_faults(content):
    return []


def hero_faults(state):
    return []
