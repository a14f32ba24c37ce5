from urllib.parse import quote

KEY = "lantern moth 灯 4471"


def join_link(root, key=KEY):
    return f"{root.rstrip('/')}/#club={quote(key)}"
