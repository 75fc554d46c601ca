"""The Textual console. It calls the verbs of the features and shows what they return.

Imports point down: app, flows, dialogs, tabs, overview, rule_pages, evidence, shell, widgets, views, actions, drawing.
"""
