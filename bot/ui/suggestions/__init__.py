"""What is offered while an option is typed."""
