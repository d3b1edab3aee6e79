"""python-for-android has a recipe only for msgpack's forerunner, msgpack-python 0.4."""

from pythonforandroid.recipe import PyProjectRecipe


class Recipe(PyProjectRecipe):
    version = "1.2.4"
    url = "https://files.pythonhosted.org/packages/source/m/msgpack/msgpack-{version}.tar.gz"
    site_packages_name = "msgpack"


recipe = Recipe()
