"""python-for-android's own recipe is for pyOpenSSL 24.1, which is too old for Twisted."""

from pythonforandroid.recipe import PyProjectRecipe


class Recipe(PyProjectRecipe):
    version = "25.3.0"
    url = "https://files.pythonhosted.org/packages/source/p/pyopenssl/pyopenssl-{version}.tar.gz"
    site_packages_name = "OpenSSL"


recipe = Recipe()
