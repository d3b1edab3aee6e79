"""python-for-android's own recipe is for zope.interface 4.1, which is too old for Twisted."""

from pythonforandroid.recipe import PyProjectRecipe


class Recipe(PyProjectRecipe):
    version = "8.7"
    url = "https://files.pythonhosted.org/packages/source/z/zope_interface/zope_interface-{version}.tar.gz"
    site_packages_name = "zope.interface"


recipe = Recipe()
