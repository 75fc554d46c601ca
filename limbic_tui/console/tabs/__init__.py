"""The tabs, in order. Each is the module of its name in lower case, with a `View` subclass of that name.

They are imported after the first frame, since they bring the services with them.
"""

TABS = ("Inbox", "Chains", "Efficacy", "Sessions", "Memory", "Overview")
