"""python-for-android's own recipe is for Twisted 20.3, and the tablet needs 26."""

from pythonforandroid.recipe import PyProjectRecipe


class Recipe(PyProjectRecipe):
    version = "26.10.0"
    url = "https://files.pythonhosted.org/packages/source/t/twisted/twisted-{version}.tar.gz"
    site_packages_name = "twisted"


recipe = Recipe()
