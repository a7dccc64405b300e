"""The Subjects view: approved and proposed subjects, their records, and the coverage."""
