"""The view of each tab. They import the features, so they are loaded after the first frame."""
