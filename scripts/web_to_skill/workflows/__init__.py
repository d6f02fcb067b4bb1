"""The stages run one after another: a whole build, an update, the demo."""
