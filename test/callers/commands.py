"""As commands.cpp, through the Python module. It also takes sweep for a command."""

import sys

import samara

command, *words = sys.argv[1:]
if command == "report":
    samara.report(words[0])
else:
    model, folder, *options = words
    more = {"restart": options[1]} if "--restart" in options else {"vtk": True} if "--vtk" in options else {}
    getattr(samara, command)(model, output=folder, **more)
